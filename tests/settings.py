"""The site's settings, with a data folder and a database that belong to this test run alone."""

import atexit
import os
import shutil
import tempfile

os.environ["BLOODRULES_DATA"] = tempfile.mkdtemp(prefix="bloodrules-test-")
atexit.register(shutil.rmtree, os.environ["BLOODRULES_DATA"], ignore_errors=True)
for name in ("REDIS_URL", "BLOODRULES_URL", "BLOODRULES_DEBUG", "BLOODRULES_TIME_ZONE"):
    os.environ.pop(name, None)
os.environ.pop("BLOODRULES_MAIL", None)

from bloodrules.settings import *  # noqa: E402, F403
from bloodrules.settings import DATA_DIR, DATABASES  # noqa: E402

database = DATABASES["default"]
database["CONN_MAX_AGE"] = 0
if "sqlite" in database["ENGINE"]:
    # A file, so that the live server's threads each have a connection of their own.
    database["TEST"] = {"NAME": str(DATA_DIR / "test.sqlite3")}
    database["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"
else:
    database["TEST"] = {"NAME": DATA_DIR.name.replace("-", "_")}

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
# Spares each test client a scan of every static file.
WHITENOISE_AUTOREFRESH = True
# No test can reach Discord. The `discord` fixture points this at its stand-in.
DISCORD_API = None
