#!/usr/bin/env python
"""The `bloodrules` command, run from a checkout."""

import sys

from bloodrules.cli import main

if __name__ == "__main__":
    sys.exit(main())
