"""A file's bytes as text. An encoding is never guessed, since a wrong guess would garble names."""

import webencodings

from engine.errors import Refusal

ENCODINGS = {
    "utf-8": "Unicode (UTF-8)",
    "windows-1252": "Western European, from Windows",
    "macintosh": "Western European, from a Mac",
    "windows-1250": "Central European",
    "windows-1257": "Baltic",
    "windows-1251": "Cyrillic",
    "windows-1253": "Greek",
    "windows-1254": "Turkish",
    "windows-1255": "Hebrew",
    "windows-1256": "Arabic",
    "windows-1258": "Vietnamese",
    "windows-874": "Thai",
    "shift_jis": "Japanese",
    "euc-kr": "Korean",
    "gbk": "Simplified Chinese",
    "big5": "Traditional Chinese",
}


class WrongEncoding(Refusal):
    """The same file may be read once a person names its encoding."""


def decode(data: bytes, encoding: str) -> str:
    """A byte-order mark in the file overrules `encoding`."""
    if encoding not in ENCODINGS:
        raise Refusal(f"The encoding is one of {', '.join(ENCODINGS)}.", field="encoding")
    try:
        return webencodings.decode(data, encoding, errors="strict")[0]
    except UnicodeDecodeError as error:
        if b"\0" in data:  # no choice of encoding would help
            raise Refusal(
                "This is not a spreadsheet. Save it as CSV or xlsx, and send that."
            ) from None
        line = len(error.object[: error.start + 1].splitlines())
        raise WrongEncoding(
            f"Line {line} cannot be read as {encoding.upper()} text. "
            "Save the sheet as xlsx or as “CSV UTF-8”, or say which encoding it has.",
            field="encoding",
        ) from None
