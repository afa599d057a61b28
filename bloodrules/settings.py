"""Settings. The defaults suit one club on one machine; docs/hosting.md lists the variables."""

from datetime import timedelta
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import environ

from bloodrules.data_folder import open_data_folder, private_file, secret_key
from bloodrules.environment import redis_url, time_zone, whole_number
from bloodrules.mail_server import mail_server
from engine.errors import Refusal

env = environ.Env()

PACKAGE_DIR = Path(__file__).resolve().parent
# A wheel holds templates/ and static/ inside the package; a checkout has them beside it.
ASSETS_DIR = PACKAGE_DIR if (PACKAGE_DIR / "templates").is_dir() else PACKAGE_DIR.parent
DATA_DIR = open_data_folder()

DEBUG = env.bool("BLOODRULES_DEBUG", False)
SECRET_KEY = env.str("BLOODRULES_SECRET_KEY", "") or secret_key(DATA_DIR)

# The address that people type. An https one means that a proxy stands in front.
SITE_URL: str = env.str("BLOODRULES_URL", "").rstrip("/")
_site = urlsplit(SITE_URL)
if SITE_URL and (_site.scheme not in ("http", "https") or not _site.hostname or _site.path):
    raise Refusal("BLOODRULES_URL must be an address with no path, like https://rules.example.org")
BEHIND_PROXY = _site.scheme == "https"
PROXY_ADDRESS: str = env.str("BLOODRULES_PROXY", "127.0.0.1")
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]", *filter(None, [_site.hostname])]
CSRF_TRUSTED_ORIGINS = [SITE_URL] if SITE_URL else []
CSRF_FAILURE_VIEW = "bloodrules.views.stale_form"
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = BEHIND_PROXY
SECURE_HSTS_SECONDS = 365 * 24 * 3600 if BEHIND_PROXY else 0
SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = env.bool("BLOODRULES_HSTS_PRELOAD", False)
# Those two bind every other site under the club's domain, so they are its choice to make.
SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]
SECURE_REDIRECT_EXEMPT = [r"^healthz$"]

MAX_UPLOAD_BYTES = 50 * 2**20
DATA_UPLOAD_MAX_NUMBER_FIELDS = 5000
DATA_UPLOAD_MAX_MEMORY_SIZE = 10 * 2**20

INSTALLED_APPS = [
    "bloodrules",
    "accounts",
    "jobs",
    "teams",
    "matches",
    "leagues",
    "sheets",
    "odds",
    "simulations",
    "stats",
    "spreadsheets",
    "printing",
    "notices",
    "archives",
    "samples",
    "api",
    "django.contrib.admin.apps.SimpleAdminConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "axes",
    "drf_spectacular_sidecar",  # static files only. The API's libraries load when it is called.
    "django_htmx",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "bloodrules.middleware.content_security_policy",
    "api.middleware.errors_as_json",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "bloodrules.middleware.limit_input",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "bloodrules.middleware.RefuseHugeIds",
    "bloodrules.middleware.ExplainRefusals",
    "axes.middleware.AxesMiddleware",
]

ROOT_URLCONF = "bloodrules.urls"
WSGI_APPLICATION = "bloodrules.wsgi.application"

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS_DIR / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": ["bloodrules.tags", "django.contrib.humanize.templatetags.humanize"],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
        },
    }
]

DATABASES: dict[str, dict[str, Any]]
if _database_url := env.str("DATABASE_URL", ""):
    if urlsplit(_database_url).scheme not in ("postgres", "postgresql"):
        raise Refusal("DATABASE_URL must start with postgres://. Leave it unset to use SQLite.")
    DATABASES = {"default": env.db_url_config(_database_url) | {"CONN_HEALTH_CHECKS": True}}
    DATABASES["default"].setdefault("OPTIONS", {}).setdefault("connect_timeout", 5)
else:
    DATABASES = {
        "default": {
            "ENGINE": "django.db.backends.sqlite3",
            "NAME": private_file(DATA_DIR / "bloodrules.sqlite3"),
            "OPTIONS": {
                # Each thread has a page cache of its own, on top of the system's, so keep it small.
                "init_command": "PRAGMA journal_mode=WAL; PRAGMA cache_size=-500",
                # Writers queue at BEGIN, rather than fail when a read turns into a write.
                "transaction_mode": "IMMEDIATE",
                "timeout": 20,
            },
        }
    }
DATABASES["default"]["CONN_MAX_AGE"] = None
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

REDIS_URL = redis_url()
# PostgreSQL usually has backups of its own, and ours need pg_dump, so there they are opt-in.
BACKUPS_KEPT = whole_number("BLOODRULES_BACKUPS", 0 if _database_url else 14)

# With no EMAIL_HOST, the site sends no mail.
_mail = mail_server(env.str("BLOODRULES_MAIL", ""), SITE_URL)
EMAIL_HOST, EMAIL_PORT, EMAIL_HOST_USER, EMAIL_HOST_PASSWORD = _mail.login
EMAIL_USE_TLS, EMAIL_USE_SSL = _mail.scheme == "smtp+tls", _mail.scheme == "smtp+ssl"
DEFAULT_FROM_EMAIL = _mail.sender
EMAIL_TIMEOUT = 10
DISCORD_API = "https://discord.com/api/v10"

AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = [
    "axes.backends.AxesStandaloneBackend",
    "django.contrib.auth.backends.ModelBackend",
    "leagues.permissions.CommissionerBackend",
]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("UserAttributeSimilarity", "MinimumLength", "CommonPassword", "NumericPassword")
]
LOGIN_URL = "sign-in"
LOGIN_REDIRECT_URL = LOGOUT_REDIRECT_URL = "/"
SESSION_COOKIE_AGE = 90 * 24 * 3600

# A whole club shares one address on match night, so a lock is for one name from one address.
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_FAILURE_LIMIT = 5
AXES_COOLOFF_TIME = timedelta(minutes=15)
AXES_RESET_ON_SUCCESS = True
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False
AXES_DISABLE_ACCESS_LOG = True
AXES_ENABLE_ADMIN = False
AXES_LOCKOUT_TEMPLATE = "accounts/locked_out.html"
AXES_USERNAME_CALLABLE = "accounts.throttle.attempted_username"
AXES_SENSITIVE_PARAMETERS = [
    "username",
    "ip_address",
    "next",
    "current_password",
    "csrfmiddlewaretoken",
]

# Requests a minute for each person, and half as many for an address with no token. 0 is no limit.
API_RATE = whole_number("BLOODRULES_API_RATE", 600)
REST_FRAMEWORK = {
    "DEFAULT_SCHEMA_CLASS": "api.schema.Described",
    "EXCEPTION_HANDLER": "api.errors.answer_error",
    "NUM_PROXIES": 0,  # the server has already taken the caller's address from a trusted proxy
}
SPECTACULAR_SETTINGS = {
    "TITLE": "Blood Rules",
    "VERSION": "1",
    "OAS_VERSION": "3.1.0",
    "SORT_OPERATIONS": False,
    "POSTPROCESSING_HOOKS": [],
    "AUTHENTICATION_WHITELIST": ["api.callers.BearerToken"],
}

USE_I18N = False
TIME_ZONE = time_zone()

STATIC_URL = "/static/"
STATICFILES_DIRS = [ASSETS_DIR / "static"]
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.InMemoryStorage"},
    "staticfiles": {"BACKEND": "bloodrules.assets.FingerprintedStorage"},
}
# Files are served from where they are installed, so there is nothing to collect or build.
WHITENOISE_USE_FINDERS = True
WHITENOISE_MAX_AGE = 0 if DEBUG else 365 * 24 * 3600

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "plain": {
            "class": "bloodrules.logs.SecretHidingFormatter",
            "format": "%(asctime)s %(levelname)s %(name)s: %(message)s",
        }
    },
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "WARNING"},
        # It would log the name tried, which is now and then a password in the wrong box.
        "axes": {"level": "ERROR"},
        "waitress.queue": {"level": "ERROR"},
    },
}
