"""Draws pages as a PDF. fpdf is slow to import, so this is loaded only when one is asked for."""

from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

import msgspec
from django.utils import dateformat, timezone

from printing.document import Bracket, Column, Grid, Note, Page, Tie
from printing.typesetter import INK, MARGIN, Typesetter

PADDING = 1  # all lengths are in millimetres
GAP = 3
MUTED, RULE, SHADE, ACCENT = "#5c524b", "#a59c90", "#efe9dd", "#a11226"


def render(pages: Sequence[Page], paper: str) -> bytes:
    text = msgspec.json.encode(pages).decode()
    with TemporaryDirectory() as folder:  # fpdf reads fonts only from files
        pdf = Printer(paper, text, Path(folder))
        pdf.set_title(pages[0].title)
        for page in pages:
            pdf.draw(page)
        return bytes(pdf.output())


class Printer(Typesetter):
    sheet: Page

    def draw(self, page: Page) -> None:
        self.sheet = page
        self.turn_over()
        for block in page.blocks:
            if isinstance(block, Note):
                self.note(block)
            elif isinstance(block, Bracket):
                self.bracket(block)
            else:
                self.grid(block)

    def turn_over(self) -> None:
        self.add_page("L" if self.sheet.landscape else "P")
        self.style(7, colour=MUTED)
        today = dateformat.format(timezone.localdate(), "j F Y")
        foot = f"Blood Rules · printed {today} · page {self.page_no()}"
        self.put([foot], MARGIN, self.h - MARGIN, self.epw, "R")
        self.style(19, bold=True)
        self.paragraph(self.sheet.title, MARGIN)
        self.style(9.5, colour=MUTED)
        self.paragraph(self.sheet.subtitle, self.y)
        self.rule(self.y + 1, ACCENT, 0.6)
        self.y += 1 + GAP

    def note(self, note: Note) -> None:
        self.style(note.size, colour=MUTED)
        for line in self.wrap(note.text, self.epw):
            if self.y + self.leading > self.page_break_trigger:
                self.turn_over()
                self.style(note.size, colour=MUTED)
            self.paragraph(line, self.y)
        self.y += GAP / 2

    def grid(self, grid: Grid) -> None:
        """It moves to a new sheet whole if it can. If not, its headings are repeated."""
        share = self.epw / sum(column.width for column in grid.columns)
        widths = [column.width * share for column in grid.columns]
        labels = self.measure(grid, widths, [column.label for column in grid.columns], head=True)
        rows = [self.measure(grid, widths, row) for row in grid.rows]
        height = 6 * bool(grid.heading) + sum(high for _, high in (labels, *rows))
        if self.y + height > self.page_break_trigger and height < self.eph * 0.8:
            self.turn_over()
        if grid.heading:
            self.style(10.5, bold=True)
            self.paragraph(grid.heading, self.y)
        self.row(grid, widths, *labels, head=True)
        for index, (cells, high) in enumerate(rows):
            if self.y + high > self.page_break_trigger:
                self.turn_over()
                self.row(grid, widths, *labels, head=True)
            self.row(grid, widths, cells, high, shaded=index in grid.shaded)
        self.y += GAP

    def cell_style(self, grid: Grid, column: Column, head: bool) -> None:
        self.style(min(grid.size, 10) - 0.5 if head else grid.size, bold=head or column.bold)

    def measure(
        self, grid: Grid, widths: Sequence[float], row: Sequence[str], *, head: bool = False
    ) -> tuple[list[list[str]], float]:
        cells = []
        for column, width, text in zip(grid.columns, widths, row, strict=True):
            self.cell_style(grid, column, head)
            cells.append(self.wrap(text, width - 2 * PADDING))
        needed = max(1, *map(len, cells)) * self.leading + 1.3
        return cells, needed if head else max(needed, grid.row_height)

    def row(
        self,
        grid: Grid,
        widths: Sequence[float],
        cells: Sequence[Sequence[str]],
        height: float,
        *,
        head: bool = False,
        shaded: bool = False,
    ) -> None:
        x, top = float(MARGIN), self.y
        if shaded:
            self.set_fill_color(SHADE)
            self.rect(x, top + 0.2, self.epw, height - 0.2, "F")
        self.pen(RULE, 0.15)
        for column, width, lines in zip(grid.columns, widths, cells, strict=True):
            if grid.boxed and not head:
                self.rect(x, top, width, height)
            self.cell_style(grid, column, head)
            self.put(lines, x + PADDING, top + height / 2, width - 2 * PADDING, column.align)
            x += width
        self.y = top + height
        self.rule(self.y, *((INK, 0.4) if head else (RULE, 0.15)))

    def bracket(self, bracket: Bracket) -> None:
        across = (self.epw + 8) / len(bracket.weeks)
        width, top = min(across - 8, 110), self.y + 8
        room = self.page_break_trigger - top
        for index, week in enumerate(bracket.weeks):
            x, slot = MARGIN + index * across, room / max(1, len(week.ties))
            self.style(11, bold=True, colour=ACCENT)
            self.put(self.fit(week.name, width), x, top - 6, width)
            for place, tie in enumerate(week.ties):
                middle = top + (place + 0.5) * slot
                self.tie(tie, x, middle, width, min(10.0, slot / 2.9))
                if week.joins:
                    to = top + (place // 2 * 2 + 1) * slot if week.joins == "pairs" else middle
                    bend = x + (width + across) / 2
                    self.polyline(
                        [(x + width, middle), (bend, middle), (bend, to), (x + across, to)]
                    )

    def tie(self, tie: Tie, x: float, middle: float, width: float, height: float) -> None:
        """`height` is that of each side's box."""
        size = min(11.0, height * 1.7, width / 5.5)
        self.style(size * 0.75, colour=MUTED)
        self.put(self.fit(tie.name, width), x, middle - height - self.leading / 2, width)
        self.pen(INK, 0.25)
        self.set_fill_color(SHADE)
        for side, y in zip(tie.sides, (middle - height, middle), strict=True):
            self.rect(x, y, width, height, "DF" if side.won else "D")
            self.style(size, bold=side.won, colour=INK if side.known else MUTED)
            inside = width - 4 * PADDING
            self.put([side.score], x + 2 * PADDING, y + height / 2, inside, "R")
            room = inside - self.width_of(side.score) - PADDING
            if len(self.wrap(side.name, room)) > 1:
                self.style(size * 0.75, bold=side.won, colour=INK if side.known else MUTED)
            lines = self.fit(side.name, room, int(height / self.leading))
            self.put(lines, x + 2 * PADDING, y + height / 2, room)
