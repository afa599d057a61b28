"""The `bloodrules` command with the drill tasks installed, in its child processes too."""

import sys

from bloodrules import settings
from bloodrules.cli import main

settings.INSTALLED_APPS.append("tests.jobs.drills")

if __name__ == "__main__":
    sys.exit(main())
