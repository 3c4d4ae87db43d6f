"""`python -m seedpath verify FILE [--seed N]`, for checking a run where Node is not installed."""

import sys

from ._verify.command import main

if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
