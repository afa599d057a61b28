import msgspec

from engine.sheet.entries import Line
from teams.columns import Packed


class LineColumn(Packed[Line]):
    decoder = msgspec.json.Decoder(Line)
