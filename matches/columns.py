import msgspec

from engine.report import Entries, Lineup, Outcome
from teams.columns import Packed


class EntriesColumn(Packed[Entries]):
    decoder = msgspec.json.Decoder(Entries)


class OutcomeColumn(Packed[Outcome]):
    decoder = msgspec.json.Decoder(Outcome)


class LineupsColumn(Packed[dict[str, Lineup]]):
    decoder = msgspec.json.Decoder(dict[str, Lineup])
