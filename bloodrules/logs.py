"""Keeps secrets out of the log."""

import logging
import re

# Invitation and reset links carry their secret as one long segment of the path.
LINK_SECRET = re.compile(r"(?:(?<=/)|(?<=%2F))[\w:-]{20,}(?![\w:-]|\.py)")
# A mail login is often an email address, so either half may hold an @.
URL_PASSWORD = re.compile(r"(://[^/:\s]*:)\S+(?=@)")


class SecretHidingFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        text = URL_PASSWORD.sub(r"\1[hidden]", super().format(record))
        return LINK_SECRET.sub("[hidden]", text)
