"""The real settings, on a scratch data folder."""

import atexit
import os
import shutil
import tempfile

_scratch = tempfile.mkdtemp(prefix="prefer-tests-")
atexit.register(shutil.rmtree, _scratch, ignore_errors=True)
os.environ["PREFER_DATA_DIR"] = _scratch
os.environ["PREFER_DOWNLOAD_EXAMPLES"] = "0"
os.environ["HF_ASSETS_CACHE"] = f"{_scratch}/converted"
# In UTC, a mix-up of local and universal time would pass.
os.environ.setdefault("PREFER_TIME_ZONE", "Asia/Taipei")
# Playwright runs an event loop in the thread that also queries the database.
os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "1"

from prefer_web.settings import *  # noqa: E402, F403
from prefer_web.settings import DATA_DIR, DATABASES  # noqa: E402

if DATABASES["default"]["ENGINE"].endswith("sqlite3"):
    # A file, so that worker processes can open it too.
    DATABASES["default"]["TEST"] = {"NAME": str(DATA_DIR / "test.sqlite3")}
PASSWORD_HASHERS = [
    "django.contrib.auth.hashers.MD5PasswordHasher",
    "prefer_web.accounts.passwords.SlipHasher",
]
WHITENOISE_AUTOREFRESH = True
