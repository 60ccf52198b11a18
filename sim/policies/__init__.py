"""Who bids and plays, and how."""
