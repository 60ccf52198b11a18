"""`solve`: the exact result of a deal with every card in view."""
