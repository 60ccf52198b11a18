"""`python -m sim` is the `euchre-sim` command."""

from .ui.cli import main

if __name__ == "__main__":
    main()
