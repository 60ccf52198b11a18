"""`python -m sim` is the `euchre-sim` command."""

from .cli.app import main

if __name__ == "__main__":
    main()
