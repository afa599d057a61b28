"""Puts text in any script on a page, wrapped to fit. Nothing in it is read as markup."""

import string
import unicodedata
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from fpdf import FPDF

from printing.document import PAPERS
from printing.fonts import MAIN, MISSING, fonts_for

MARGIN = 12  # all lengths are in millimetres
LINE = 0.44  # a line's height for each point of its text
INK = "#1a1213"
OWN_CHARACTERS = string.ascii_letters + string.digits + " ·…" + MISSING
UNSEEN = ("Cc", "Cf", "Mn")  # Unicode's controls, joiners and marks, which leave no gap


class Typesetter(FPDF):
    def __init__(self, paper: str, text: str, folder: Path) -> None:
        """`text` holds every character that will be set. The fonts are kept in `folder`."""
        super().__init__(format=PAPERS[paper])
        self.set_margins(MARGIN, MARGIN)
        self.set_auto_page_break(False, MARGIN + 2)
        self.alias_nb_pages("")  # or "{nb}" in a name would become the number of pages
        self.c_margin = 0
        self.printable: set[int] = set()
        fonts = list(fonts_for(unicodedata.normalize("NFC", text) + OWN_CHARACTERS))
        for family, style, data, characters in fonts:
            (path := folder / f"{family}{style}.otf").write_bytes(data)
            self.add_font(family, style, path)
            self.printable |= characters
        others = [font.family for font in fonts if font.family != MAIN]
        self.set_fallback_fonts(others, exact_match=False)

    @property
    def leading(self) -> float:
        return self.font_size_pt * LINE

    def style(self, size: float, *, bold: bool = False, colour: str = INK) -> None:
        self.set_font(MAIN, "B" if bold else "", size)
        self.set_text_color(colour)

    def pen(self, colour: str, width: float) -> None:
        self.set_draw_color(colour)
        self.set_line_width(width)

    def rule(self, y: float, colour: str, width: float) -> None:
        self.pen(colour, width)
        self.line(MARGIN, y, self.w - MARGIN, y)

    def put(
        self, lines: Sequence[str], x: float, middle: float, width: float, align: str = "L"
    ) -> None:
        """Lines that come from `wrap` or `fit`, centred on the height `middle`."""
        for index, line in enumerate(lines):
            y = middle + (index - len(lines) / 2) * self.leading
            if self._is_plain(line):  # the short way is many times quicker
                spare = 0 if align == "L" else width - self.width_of(line)
                baseline = y + self.leading / 2 + 0.3 * self.font_size
                self.text(x + spare / (2 if align == "C" else 1), baseline, line)
            else:
                self.set_xy(x, y)
                with self._shaping():
                    self.cell(width, self.leading, line, align=align)

    def paragraph(self, text: str, top: float) -> None:
        lines = self.wrap(text, self.epw)
        height = len(lines) * self.leading
        self.put(lines, MARGIN, top + height / 2, self.epw)
        self.y = top + height

    def width_of(self, text: str) -> float:
        if self._is_plain(text):
            assert self.current_font is not None  # `style` comes first
            return self.current_font.get_text_width(text, self.font_size_pt, None)[1] / self.k
        with self._shaping():
            return self.get_string_width(text)

    def wrap(self, text: str, width: float) -> list[str]:
        """Breaks between words, and inside one that is too long for a line."""
        words = self._shown(text).split()
        if self.width_of(whole := " ".join(words)) <= width:
            return [whole] if whole else []
        lines: list[str] = []
        for word in words:
            if lines and self.width_of(f"{lines[-1]} {word}") <= width:
                lines[-1] += f" {word}"
                continue
            while word:
                end = len(word)
                while end > 1 and self.width_of(word[:end]) > width:
                    end -= 1
                lines.append(word[:end])
                word = word[end:]
        return lines

    def fit(self, text: str, width: float, most: int = 1) -> list[str]:
        """So many lines at most, cut short if they must be."""
        lines = self.wrap(text, width)
        if len(lines) > most:
            lines = self.wrap(text, width - self.width_of("…"))[:most]
            lines[-1] += "…"
        return lines

    @contextmanager
    def _shaping(self) -> Iterator[None]:
        """A line runs left to right even if it opens with Arabic, so the host stays first."""
        self.set_text_shaping(True, direction="ltr")
        yield
        self.set_text_shaping(False)

    def _shown(self, text: str) -> str:
        def shown(character: str) -> str:
            if ord(character) in self.printable or character.isspace():
                return character
            return "" if unicodedata.category(character) in UNSEEN else MISSING

        return "".join(map(shown, unicodedata.normalize("NFC", text)))

    @staticmethod
    def _is_plain(text: str) -> bool:
        """Whether the main font can set it letter by letter."""
        return all(" " <= character <= "ÿ" or character in "’“”–…" for character in text)
