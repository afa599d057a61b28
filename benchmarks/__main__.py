"""`python -m benchmarks` runs them all. Name some to run just those."""

import subprocess
import sys

ALL = ("pages", "api", "play", "commands", "crowd", "odds", "simulator", "forecast")

for name in sys.argv[1:] or ALL:
    if name not in ALL:
        sys.exit(f"There is no benchmark “{name}”. They are: {', '.join(ALL)}.")
    print(f"\n== {name}", flush=True)
    subprocess.run([sys.executable, "-m", f"benchmarks.{name}"], check=True)
