"""A Monte Carlo simulator and strategy analyser for euchre."""

import lazy_loader

__version__ = "0.3.0"

# The names are in `__init__.pyi`. Each is imported on first use, so `--help` loads no numba.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
