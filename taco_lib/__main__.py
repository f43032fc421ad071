"""`python -m taco_lib` is `taco-lab`."""

import sys

from taco_lib.cli import main

if __name__ == "__main__":
    sys.exit(main())
