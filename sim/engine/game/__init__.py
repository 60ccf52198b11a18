"""The game itself: the deal, the auction, the play and the score."""
