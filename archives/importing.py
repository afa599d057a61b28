"""Loading a league from its file, whole or not at all."""

import gzip
import io
import secrets
import zlib
from collections.abc import Iterator
from typing import Any

import msgspec
from django.db import DataError, IntegrityError, transaction
from django.db.models import Model
from django.utils import timezone
from msgspec import Raw

from accounts.models import User
from archives.arrival import settle_in
from archives.columns import reader
from archives.contents import FORMAT, PARTS, PEOPLE, VERSION, Part
from engine.errors import Refusal
from leagues.models import League
from leagues.services.leagues import checked_slug, require_founder

MOST_BYTES = 250 * 2**20  # unpacked
MOST_ROWS = 500_000
BATCH = 200
_NOT_ONE = "This is not a league’s file. Export one from the Manage page of a league."
_DAMAGE = (
    *(ValueError, LookupError, TypeError, AttributeError, ArithmeticError, RecursionError),
    *(AssertionError, IntegrityError, DataError, zlib.error),
)


@transaction.atomic
def import_league(*, data: bytes, slug: str = "", by: User | None) -> League:
    """A private league, with `by` as its commissioner. `slug` replaces the file's address."""
    require_founder(by)
    loader = _Loader(_open(data), slug)
    try:
        league = loader.load()
        loader.place = "what its parts add up to"
        settle_in(league, rulebooks=len(loader.parts["rulebooks"]))
    except _DAMAGE as error:
        why = f": {str(error)[:100]}" if isinstance(error, ValueError) else ""
        raise Refusal(f"The file is damaged, in {loader.place}{why}. Nothing was saved.") from error
    if by:
        league.members.create(user=by, commissioner=True)
    return league


def _open(data: bytes) -> dict[str, list[Raw]]:
    try:
        if data.startswith(b"\x1f\x8b"):
            data = gzip.GzipFile(fileobj=io.BytesIO(data)).read(MOST_BYTES + 1)
        if len(data) > MOST_BYTES:
            raise Refusal(f"The file holds more than {MOST_BYTES // 2**20} MB, which is the limit.")
        whole = msgspec.json.decode(data.removeprefix(b"\xef\xbb\xbf"), type=dict[str, Raw])
        if msgspec.json.decode(whole.pop("format")) != FORMAT:
            raise Refusal(_NOT_ONE)
        version = msgspec.json.decode(whole.pop("version"), type=int)
        if not 1 <= version <= VERSION:
            raise Refusal(
                f"The file is of version {version}, and this site reads up to version {VERSION}. "
                "Upgrade Blood Rules first."
            )
        parts = {name: msgspec.json.decode(raw, type=list[Raw]) for name, raw in whole.items()}
    except (ValueError, KeyError, OSError, EOFError, RecursionError, zlib.error) as error:
        cut = isinstance(error, EOFError) or FORMAT.encode() in data[:100]
        raise Refusal("The file is damaged or cut short." if cut else _NOT_ONE) from error
    if sum(map(len, parts.values())) > MOST_ROWS:
        raise Refusal(f"The file has more than {MOST_ROWS:,} rows, which is the limit.")
    return parts


class _Loader:
    def __init__(self, parts: dict[str, list[Raw]], slug: str) -> None:
        self.parts, self.slug = parts, slug
        self.place = ""  # what is being read, for a refusal to name
        self.ids: dict[type[Model], dict[int, int]] = {}

    def load(self) -> League:
        self.place = "its list of parts"
        if odd := self.parts.keys() ^ {PEOPLE, *(part.name for part in PARTS)}:
            raise ValueError(f"“{min(odd)[:40]}” is missing or unknown")
        if len(self.parts["league"]) != 1:
            raise ValueError("it must hold one league")
        self._load_people()
        for part in PARTS:
            self._load(part)
        (pk,) = self.ids[League].values()
        return League.objects.get(pk=pk)

    def _id(self, model: type[Model], number: int) -> int:
        if number not in self.ids[model]:
            raise ValueError(f"there is no {model._meta.verbose_name} {str(number)[:20]}")
        return self.ids[model][number]

    def _load_people(self) -> None:
        """Each is a name in the history, like a deleted account: nobody can sign in as one."""
        self.place, people = PEOPLE, {}
        read_name = reader(User._meta.get_field("display_name"))
        for raw in self.parts[PEOPLE]:
            row = msgspec.json.decode(raw, type=dict[str, Raw])
            person = User(username=f"moved-{secrets.token_hex(8)}", is_active=False)
            person.display_name, person.deleted_at = read_name(row["name"]), timezone.now()
            person.set_unusable_password()
            people[msgspec.json.decode(row["id"], type=int)] = person
        User.objects.bulk_create(people.values())
        self.ids[User] = {number: person.pk for number, person in people.items()}

    def _load(self, part: Part) -> None:
        ids = self.ids[part.model] = {}
        rows = self._rows(part)
        while batch := [row for _, row in zip(range(BATCH), rows, strict=False)]:
            self.place = part.name
            part.model._default_manager.bulk_create(made for _, made in batch)
            ids.update((number, made.pk) for number, made in batch)
        if len(ids) < len(self.parts[part.name]):
            raise ValueError("two rows have the same id")

    def _rows(self, part: Part) -> Iterator[tuple[int, Model]]:
        decode = msgspec.json.Decoder(dict[str, Raw]).decode
        fields = [(field, reader(field)) for field in part.fields]
        for index, raw in enumerate(self.parts[part.name], 1):
            self.place = f"row {index} of {part.name}"
            row, values = decode(raw), dict[str, Any]()
            for field, read in fields:
                self.place = f"“{field.name}” in row {index} of {part.name}"
                if field.name not in row and field.has_default():
                    continue  # it was added after the file was written
                value = read(row[field.name])
                if isinstance(field.related_model, type) and value is not None:
                    value = self._id(field.related_model, value)
                elif renumber := part.holds_ids.get(field.name):
                    value = renumber(value, self._id)
                values[field.attname] = value
            if part.model is League:
                values["slug"] = _free(self.slug or values["slug"])
            yield msgspec.json.decode(row["id"], type=int), part.model(**values)


def _free(slug: str) -> str:
    if League.objects.filter(slug=checked_slug(slug)).exists():
        raise Refusal(f"This site has a league at “{slug}”. Give another address.", field="slug")
    return slug
