"""Settings. The environment variables read here are listed in docs/deploying.md."""

import os
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit
from zoneinfo import ZoneInfo

import dj_database_url
from django.core.exceptions import ImproperlyConfigured
from platformdirs import user_data_dir
from tzlocal import get_localzone_name

from prefer_web.core.logs import WithoutEssayText, not_about_readiness
from prefer_web.core.secret_key import kept_secret_key
from prefer_web.settings.chat_server import *  # noqa: F403
from prefer_web.settings.models import *  # noqa: F403


def _whole_number(variable: str, *, default: int, least: int) -> int:
    given = os.environ.get(variable) or str(default)
    if not (given.isdecimal() and least <= int(given) <= 1_000_000):
        raise ImproperlyConfigured(f"{variable} must be a whole number from {least} to 1000000.")
    return int(given)


_PACKAGE = Path(__file__).resolve().parent.parent
# The wheel carries templates, static files and fixtures inside the package.
ASSETS_DIR = _PACKAGE / "assets" if (_PACKAGE / "assets").is_dir() else _PACKAGE.parent
FIXTURES_DIR = ASSETS_DIR / "fixtures"

DATA_DIR = Path(os.environ.get("PREFER_DATA_DIR") or user_data_dir("prefer")).expanduser().resolve()
LIBRARY_DIR = DATA_DIR / "library"
DOWNLOAD_EXAMPLES = os.environ.get("PREFER_DOWNLOAD_EXAMPLES") != "0"
SQLITE_FILE = DATA_DIR / "prefer.sqlite3"
try:
    DATA_DIR.mkdir(mode=0o700, parents=True, exist_ok=True)
    SECRET_KEY = os.environ.get("PREFER_SECRET_KEY") or kept_secret_key(DATA_DIR)
except OSError as error:
    raise ImproperlyConfigured(f"Cannot write to {DATA_DIR}: {error.strerror}.") from error

# The address that people type. Unset, Prefer serves this machine alone.
PUBLIC_URL = os.environ.get("PREFER_URL", "").rstrip("/")
_public = urlsplit(PUBLIC_URL)
if PUBLIC_URL and not (_public.scheme in ("http", "https") and _public.hostname):
    raise ImproperlyConfigured("PREFER_URL must look like https://prefer.example.org.")
BEHIND_HTTPS_PROXY = _public.scheme == "https"
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]", *filter(None, [_public.hostname])]
if BEHIND_HTTPS_PROXY:
    CSRF_TRUSTED_ORIGINS = [f"https://{_public.netloc}"]
    CSRF_COOKIE_SECURE = SESSION_COOKIE_SECURE = SECURE_SSL_REDIRECT = True
    SECURE_REDIRECT_EXEMPT = [r"^readyz$"]
    SECURE_HSTS_SECONDS = 365 * 24 * 3600
    # HSTS for subdomains, or preloaded, binds hosts that are not Prefer's. That is for the proxy.
    SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]

INSTALLED_APPS = [
    "prefer_web",
    "prefer_web.core",
    "prefer_web.accounts",
    "prefer_web.library",
    "prefer_web.classes",
    "prefer_web.writing",
    "prefer_web.rewrites",
    "prefer_web.checks",
    "prefer_web.coach",
    "prefer_web.practice",
    "prefer_web.assignments",
    "prefer_web.gradebook",
    "prefer_web.studies",
    "prefer_web.lti",
    "prefer_web.operations",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django.forms",
    "django_htmx",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "prefer_web.core.middleware.private_pages",
    "prefer_web.core.submissions.once_only",
    "prefer_web.core.sessions.IdleSessions",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "prefer_web.core.middleware.SignInRequired",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
]
ROOT_URLCONF = "prefer_web.urls"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS_DIR / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": ["django.templatetags.i18n", "django.templatetags.static"],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
        },
    }
]
FORM_RENDERER = "prefer_web.core.forms.Renderer"

STATIC_URL = "/static/"
STATICFILES_DIRS = [ASSETS_DIR / "static"]
# Served from where they lie, and revalidated, so that an upgrade needs no collectstatic.
WHITENOISE_USE_FINDERS = True
WHITENOISE_MAX_AGE = 0

try:
    _database = dj_database_url.parse(
        os.environ.get("DATABASE_URL") or "sqlite://", conn_max_age=60, conn_health_checks=True
    )
except ValueError:
    raise ImproperlyConfigured(
        "DATABASE_URL must look like postgres://user:password@host/name, with any special "
        "character in the password percent-encoded."
    ) from None
DATABASES: dict[str, Any] = {"default": _database}
if DATABASES["default"]["ENGINE"].endswith("sqlite3"):
    if not os.environ.get("DATABASE_URL"):
        DATABASES["default"]["NAME"] = SQLITE_FILE
    # IMMEDIATE: a transaction that reads and then writes waits its turn and does not fail.
    DATABASES["default"]["OPTIONS"] = {
        "init_command": "PRAGMA journal_mode=WAL",
        "transaction_mode": "IMMEDIATE",
        "timeout": 30,
    }
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

AUTH_USER_MODEL = "accounts.User"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("MinimumLength", "CommonPassword", "UserAttributeSimilarity")
]
PASSWORD_HASHERS = [
    "django.contrib.auth.hashers.PBKDF2PasswordHasher",
    "prefer_web.accounts.passwords.SlipHasher",
]
LOGIN_URL = LOGOUT_REDIRECT_URL = "accounts:sign_in"
LOGIN_REDIRECT_URL = "/"
# School computers are shared, so nothing personal outlives the browser window for long.
SESSION_EXPIRE_AT_BROWSER_CLOSE = True
SESSION_ENGINE = "prefer_web.core.sessions"
SESSION_COOKIE_AGE = 60 * _whole_number("PREFER_IDLE_MINUTES", default=120, least=5)
MESSAGE_STORAGE = "django.contrib.messages.storage.session.SessionStorage"
# What one person may store.
STORAGE_MB = _whole_number("PREFER_STORAGE_MB", default=500, least=1)
# How long the school's model server may take before the local model stands in.
CHAT_SECONDS = _whole_number("PREFER_CHAT_SECONDS", default=15, least=1)

LANGUAGE_CODE = "en"
TIME_ZONE = os.environ.get("PREFER_TIME_ZONE") or get_localzone_name() or "UTC"
try:
    ZoneInfo(TIME_ZONE)
except (KeyError, ValueError, OSError):
    raise ImproperlyConfigured("PREFER_TIME_ZONE must be a name such as Asia/Taipei.") from None

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "plain": {"()": WithoutEssayText, "fmt": "%(asctime)s %(levelname)s %(name)s: %(message)s"}
    },
    "handlers": {
        "console": {
            "class": "logging.StreamHandler",
            "formatter": "plain",
            "filters": [not_about_readiness],
        }
    },
    # At INFO, Celery would log each task's result, which holds students' words.
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {"django": {"level": "ERROR"}, "waitress.queue": {"level": "ERROR"}},
}

QUEUES = ("phrases", "sentences", "library")
EMBEDDED_BROKER = not os.environ.get("CELERY_BROKER_URL")
BROKER_DIR = DATA_DIR / "broker"
if EMBEDDED_BROKER:
    CELERY_BROKER_URL = "filesystem://localhost"
    CELERY_BROKER_TRANSPORT = "prefer_web.runtime.broker:Transport"
    CELERY_RESULT_BACKEND = "prefer_web.runtime.broker:ResultFiles"
else:
    CELERY_BROKER_URL = CELERY_RESULT_BACKEND = os.environ["CELERY_BROKER_URL"]
    # Someone is waiting, so an absent Redis must be noticed in a second or two.
    CELERY_BROKER_TRANSPORT_OPTIONS = {"socket_connect_timeout": 2, "max_retries": 0}
    CELERY_RESULT_BACKEND_TRANSPORT_OPTIONS = {"retry_policy": {"max_retries": 1}}
    CELERY_REDIS_SOCKET_CONNECT_TIMEOUT = 2
CELERY_TASK_DEFAULT_QUEUE = "phrases"
CELERY_TASK_ROUTES = {
    "prefer_web.library.tasks.build_*": {"queue": "library"},
    "prefer_web.lti.tasks.*": {"queue": "library"},
    "prefer_web.rewrites.tasks.*": {"queue": "sentences"},
    "prefer_web.checks.tasks.full_turn": {"queue": "sentences"},
    "prefer_web.studies.tasks.answer_extra": {"queue": "sentences"},
}
# torch hangs in a forked process.
CELERY_WORKER_POOL = "solo"
CELERY_WORKER_PREFETCH_MULTIPLIER = 1
CELERY_WORKER_ENABLE_REMOTE_CONTROL = False
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
# Only `workers.ask` waits for a result, and it asks for one.
CELERY_TASK_IGNORE_RESULT = True
CELERY_RESULT_EXPIRES = 120
CELERY_BEAT_SCHEDULE = {
    "drop unread results": {
        "task": "celery.backend_cleanup",
        "schedule": 120,
        "options": {"expires": 120},
    }
}
