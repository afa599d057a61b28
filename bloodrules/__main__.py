import sys

from bloodrules.cli import main

sys.exit(main())
