"""Euchre Game Notation, NextSuit Labs' open JSON format for recorded games and matches."""
