"""`chart` with no seat: the whole of the bidding on one page."""
