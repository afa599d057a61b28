"""How a spreadsheet was understood."""

from api.shapes.base import Shape
from spreadsheets.reading import Reading


class ColumnRead(Shape):
    """`meaning` is empty for a column that is left out."""

    heading: str
    meaning: str


class FileReading(Shape):
    """`doubts` has, for each name that may be misspelt, what it may mean: the likeliest first."""

    sheets: list[str]
    columns: list[ColumnRead]
    notes: list[str]
    faults: list[str]
    doubts: dict[str, list[str]]


def file_reading(reading: Reading) -> FileReading:
    layout = reading.layout
    return FileReading.of(
        reading,
        columns=list(map(ColumnRead, layout.headings, layout.meanings)),
        faults=reading.faults_in_words,
        doubts={typed: [*one.close, *one.others] for typed, one in reading.doubts.items()},
    )
