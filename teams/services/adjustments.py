"""A commissioner sets anything on a team, with a reason that shows in its history."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping

from django.db import transaction

from accounts.models import User
from engine import changes as do
from engine.catalogue import MOST_GOLD, split_skills
from engine.errors import Refusal
from engine.fields import Field, Value, read_all
from engine.game import Game
from engine.roster import Player
from teams import ledger
from teams.models import LedgerEntry, Team
from teams.permissions import require_commissioner
from teams.services.dealings import open_team

REASON = Field("reason", "Reason", "text", "", most=500, help="Everyone can read it.")
STATUSES = (("on", "On the roster"), ("dead", "Dead"), ("retired", "Retired"), ("left", "Left"))


def read_reason(typed: str) -> str:
    if reason := str(REASON.read(typed)):
        return reason
    raise Refusal("Give a reason, for the history.", field="reason")


def adjustment_fields(team: Team, player: Player | None) -> list[Field]:
    """What can be set on the team, or on one player, with how it stands as the defaults."""
    game = team.game
    if player is None:
        items = game.catalogue(team.rulebook.rules, team.race).items
        return [
            Field("treasury", "Treasury", default=team.treasury, least=-MOST_GOLD, most=MOST_GOLD),
            *(Field(i.key, i.label, default=team.roster.stock.get(i.key, 0)) for i in items),
        ]
    stats = [stat for stat in game.stats if stat.key in player.base]
    commas = "With commas between them."
    return [
        Field("status", "Status", "choice", player.gone or "on", choices=STATUSES),
        Field("experience", "Experience", default=player.experience, most=9999),
        Field("misses", "Matches to miss", default=player.misses),
        *(Field(s.key, f"{s.label} ({s.short})", default=player.stat(s.key)) for s in stats),
        Field("skills", "Skills", "text", ", ".join(player.all_skills), most=500, help=commas),
        Field("injuries", "Injuries", "text", ", ".join(player.injuries), most=500, help=commas),
    ]


@transaction.atomic
def adjust(
    *,
    team: Team,
    player: int | None = None,
    values: Mapping[str, object],
    reason: str,
    revision: int | None = None,
    by: User | None,
) -> LedgerEntry:
    """`values` holds what the `adjustment_fields` are to be. Those left out stay as they are."""
    require_commissioner(by, team, "adjust a team")
    team = open_team(team, by, "adjust it", revision)
    if player is not None and player not in team.roster.players:
        raise Refusal(f"{team} has no such player.")
    whom = None if player is None else team.roster.players[player]
    fields = adjustment_fields(team, whom)
    wanted = read_all(fields, values)
    changes: list[do.Change] = []
    for field in fields:
        was, now = field.default, wanted[field.name]
        if was != now and whom:
            changes += _set_on_player(team.game, whom, field.name, was, now)
        elif was != now:
            more = int(now) - int(was)
            changes.append(
                do.Gold(more) if field.name == "treasury" else do.Stock(field.name, more)
            )
    if not changes:
        raise Refusal("Nothing was changed.")
    kind, text = LedgerEntry.Kind.ADJUSTMENT, "Adjusted by a commissioner"
    return ledger.append(team, kind, text, changes, by=by, reason=read_reason(reason))


def _set_on_player(
    game: Game, player: Player, name: str, was: Value, now: Value
) -> Iterator[do.Change]:
    id = player.id
    if name == "status":
        if player.gone:
            yield do.Return(id)
        if now != "on":
            yield do.Leave(id, str(now), "By a commissioner’s ruling")
        elif not player.count:
            yield do.Muster(id, 1)
    elif name == "skills":
        old, new = Counter(player.all_skills), _listed(name, now, game.skills, player.all_skills)
        yield from (do.Forget(id, skill) for skill in old - new)
        yield from (do.Learn(id, skill) for skill in new if skill not in old)
    elif name == "injuries":
        old, new = Counter(player.injuries), _listed(name, now, game.injuries, player.injuries)
        yield from (do.Cure(id, injury) for injury in (old - new).elements())
        yield from (do.Injure(id, injury) for injury in (new - old).elements())
    elif name == "experience":
        yield do.Experience(id, int(now) - int(was))
    elif name == "misses":
        yield do.Miss(id, int(now) - int(was))
    else:
        yield do.Gain(id, name, int(now) - int(was))


def _listed(field: str, typed: Value, known: Iterable[str], held: list[str]) -> Counter[str]:
    spelt = {name.casefold(): name for name in (*known, *held)}
    for name in split_skills(str(typed)):
        if name.casefold() not in spelt:
            raise Refusal(
                f"“{name[:40]}” is not one of: {', '.join(sorted(spelt.values()))}.", field=field
            )
    return Counter(spelt[name.casefold()] for name in split_skills(str(typed)))
