"""Classes of hands: users' expressions, the hands that they pick out, and sums by group."""
