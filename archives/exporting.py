"""Writing a whole league to one file. The same league gives the same bytes on any site."""

import gzip
import io
from collections.abc import Iterable
from typing import IO, Any

import msgspec
from django.db import transaction
from django.db.models import JSONField, Model

from accounts.models import User
from archives.contents import FORMAT, PARTS, PEOPLE, VERSION, Part
from leagues.models import League
from leagues.permissions import require_commissioner
from leagues.services.locks import lock_league
from teams.ledger import lock_rulebook


@transaction.atomic
def export_league(*, league: League, packed: bool = False, by: User | None) -> bytes:
    """JSON, or gzipped JSON if `packed`."""
    require_commissioner(by, league, "export it")
    lock_league(league.pk)
    for rulebook in league.seasons.order_by("rulebook").values_list("rulebook", flat=True):
        lock_rulebook(rulebook)  # so that no result lands halfway through
    file = io.BytesIO()
    if packed:
        with gzip.GzipFile(fileobj=file, mode="wb", compresslevel=4, mtime=0) as packing:
            _Writer(league, packing).write()
    else:
        _Writer(league, file).write()
    return file.getvalue()


class _Writer:
    """Numbers the rows of each part from 1, and people in the order that they turn up."""

    def __init__(self, league: League, file: IO[bytes] | gzip.GzipFile) -> None:
        self.league, self.file = league, file
        self.numbers: dict[type[Model], dict[int, int]] = {part.model: {} for part in PARTS}
        self.people = self.numbers[User] = {}

    def write(self) -> None:
        self.file.write(f'{{"format":"{FORMAT}","version":{VERSION}'.encode())
        for part in PARTS:
            self._list(part.name, self._rows(part))
        found = User.objects.in_bulk(self.people)
        self._list(PEOPLE, ({"id": n, "name": str(found[pk])} for pk, n in self.people.items()))
        self.file.write(b"}\n")

    def _list(self, name: str, rows: Iterable[dict[str, Any]]) -> None:
        self.file.write(f',\n"{name}":['.encode())
        for index, row in enumerate(rows):
            self.file.write((b",\n" if index else b"\n") + msgspec.json.encode(row))
        self.file.write(b"]")

    def _number(self, model: type[Model], pk: int) -> int:
        if model is User:
            return self.people.setdefault(pk, len(self.people) + 1)
        return self.numbers[model][pk]

    def _rows(self, part: Part) -> Iterable[dict[str, Any]]:
        fields, numbers = part.fields, self.numbers[part.model]
        names = [field.name for field in fields]
        links = {f.name: f.related_model for f in fields if isinstance(f.related_model, type)}
        loose = [field.name for field in fields if isinstance(field, JSONField)]
        every = part.model._default_manager
        # Picked by id and fetched a few at a time, since a report holds two whole rosters.
        rows = every.filter(pk__in=every.filter(**{part.to_league: self.league.pk}).values("pk"))
        for pk, *values in rows.order_by("pk").values_list("pk", *names).iterator(20):
            numbers[pk] = len(numbers) + 1
            row = {"id": numbers[pk], **dict(zip(names, values, strict=True))}
            for name, model in links.items():
                row[name] = row[name] and self._number(model, row[name])
            for name, renumber in part.holds_ids.items():
                row[name] = renumber(row[name], self._number)
            for name in loose:  # PostgreSQL keeps keys in an order of its own
                row[name] = msgspec.Raw(msgspec.json.encode(row[name], order="sorted"))
            yield row
