"""All that touches numba's and llvmlite's insides."""
