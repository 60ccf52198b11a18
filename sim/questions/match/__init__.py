"""`match`: which side is stronger, with the luck of the cards taken out."""
