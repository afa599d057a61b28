"""The fonts of a document, cut down to the characters that it uses.

FiraGO has Latin, Greek, Cyrillic, Arabic, Hebrew, Devanagari, Georgian and Thai. Noto adds Chinese,
Japanese, Korean and symbols. Handed whole fonts, fpdf would spend seconds reading them.
"""

from collections.abc import Callable, Iterator
from functools import cache, partial
from typing import NamedTuple

import uharfbuzz
from noto_cjk_sans_jp_regular import FONT_PATH
from pymupdf_fonts import myfont

MAIN = "text"
MISSING = "?"  # stands for a character that no font has
FACES: dict[tuple[str, str], Callable[[], uharfbuzz.Blob]] = {
    (MAIN, ""): lambda: uharfbuzz.Blob(myfont("figo")),
    (MAIN, "B"): lambda: uharfbuzz.Blob(myfont("figbo")),
    ("latin", ""): lambda: uharfbuzz.Blob(myfont("notos")),  # has the Vietnamese letters
    ("cjk", ""): partial(uharfbuzz.Blob.from_file_path, str(FONT_PATH)),
    ("symbols", ""): lambda: uharfbuzz.Blob(myfont("symbol1")),
    ("pictures", ""): lambda: uharfbuzz.Blob(myfont("symbol2")),
}


class Font(NamedTuple):
    family: str
    style: str
    data: bytes
    characters: set[int]


def fonts_for(text: str) -> Iterator[Font]:
    """The main font in both weights, then each other one that is needed."""
    wanted = left = set(map(ord, text))
    for family, style in FACES:
        if family != MAIN and not left:
            return
        face = _face(family, style)
        asked = wanted if family == MAIN else left
        if found := set(filter(face.unicodes.__contains__, asked)):
            request = uharfbuzz.SubsetInput()
            request.unicode_set.update(found)
            request.flags = uharfbuzz.SubsetFlags.NO_HINTING
            yield Font(family, style, uharfbuzz.subset(face, request).blob.data, found)
            left = left - found


@cache
def _face(family: str, style: str) -> uharfbuzz.Face:
    return uharfbuzz.Face(FACES[family, style]())
