"""The `learned` player: its features, its network and its weights file."""
