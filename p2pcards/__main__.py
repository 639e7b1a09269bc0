"""`python -m p2pcards` is the `p2pcards` command."""

import sys

from p2pcards.cli.main import main

if __name__ == "__main__":
    sys.exit(main())
