"""The roster builder. Every pick goes to the server, so each limit is worked out in one place."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from itertools import count
from types import SimpleNamespace
from typing import Any, cast

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from accounts.models import User
from engine.building import breach, cost_plan, pick_fields
from engine.catalogue import Catalogue
from engine.dice import SeededDice
from engine.errors import NotAllowed, Refusal
from engine.fields import Field
from engine.game import Game, Pick, Plan
from engine.registry import DEFAULT, GAMES, game_for
from teams.colours import unworn
from teams.inputs import inputs, posted, under
from teams.models import Rulebook, Team
from teams.permissions import require_manager
from teams.selectors import find_team
from teams.services import founding

Save = Callable[[Mapping[str, str], Plan], Team]


def build(
    request: HttpRequest,
    *,
    rulebook: Rulebook,
    save: Save,
    extra: Sequence[Field] = (),
    team: Team | None = None,
) -> HttpResponse:
    """`save` gets all that was typed (the IDENTITY and `extra` fields too) and the plan."""
    game, rules = rulebook.game, rulebook.rules
    typed = posted(request)
    if request.method == "POST":
        catalogue = game.catalogue(rules, typed.get("race", ""))
        if "suggest" in typed:
            plan = game.suggest(rules, catalogue.race, SeededDice())
        else:
            plan = _read_plan(game, catalogue, typed)
    else:
        plan = Plan(game.races[0], [], {})
        if team:
            typed = {field.name: getattr(team, field.name) for field in founding.IDENTITY}
        elif rulebook.pk:
            typed = unworn(rulebook)
        if team and team.plan:
            plan = Plan(team.race, [Pick(*pick) for pick in team.plan["picks"]], team.plan["stock"])
        catalogue = game.catalogue(rules, plan.race)
    least = {item.key: item.least for item in catalogue.items}
    plan = plan._replace(stock=least | dict(plan.stock))

    refusal = None
    if "save" in typed:
        try:
            saved = save(typed, plan)
        except NotAllowed:
            raise
        except Refusal as error:
            refusal = error
        else:
            messages.success(request, f"{saved} is ready to play.")
            return redirect(saved)
    identity = inputs([*founding.IDENTITY, *extra], typed, refusal)
    page = {
        "rulebook": rulebook,
        "game": game,
        "team": team,
        "identity": identity,
        "dressed": SimpleNamespace(**{shown.name: shown.value for shown in identity}),
        "refusal": refusal,
        **_costed(rulebook, catalogue, plan),
    }
    return render(request, "teams/builder.html", page, status=400 if refusal else 200)


@login_required
def build_practice_team(request: HttpRequest) -> HttpResponse:
    game = game_for(request.GET.get("game", DEFAULT.key))
    user = cast(User, request.user)

    def save(typed: Mapping[str, str], plan: Plan) -> Team:
        return founding.found_practice_team(game_key=game.key, identity=typed, plan=plan, by=user)

    return build(request, rulebook=Rulebook(game_key=game.key), save=save)


@login_required
def practice_teams(request: HttpRequest) -> HttpResponse:
    teams = Team.objects.filter(coach=cast(User, request.user)).defer("roster").order_by("name")
    return render(request, "teams/mine.html", {"teams": teams, "games": GAMES.values()})


@login_required
@require_POST
def delete_practice_team(request: HttpRequest, pk: int) -> HttpResponse:
    user = cast(User, request.user)
    team = find_team(user, pk)
    founding.delete_practice_team(team=team, by=user)
    messages.success(request, f"{team} is deleted.")
    return redirect("my-teams")


@login_required
def build_again(request: HttpRequest, pk: int) -> HttpResponse:
    user = cast(User, request.user)
    team = find_team(user, pk)
    require_manager(user, team, "build it")

    def save(typed: Mapping[str, str], plan: Plan) -> Team:
        return founding.build_again(team=team, identity=typed, plan=plan, by=user)

    return build(request, rulebook=team.rulebook, save=save, team=team)


def _read_plan(game: Game, catalogue: Catalogue, typed: Mapping[str, str]) -> Plan:
    if typed.get("picked_for") != catalogue.race:
        return Plan(catalogue.race, [], {})

    def how_many(name: str, most: int) -> int:
        raw = typed.get(name, "")
        return min(int(raw), most) if raw.isdecimal() and len(raw) < 6 else 0

    picks: list[Pick] = []
    for index, position in enumerate(catalogue.positions):
        for place in range(how_many(f"count-{index}", founding.MOST_PICKS - len(picks))):
            if typed.get("remove") != (prefix := f"pick-{index}-{place}-"):
                picks.append(Pick(position.name, under(prefix, typed)))
    worn = {pick.values.get("number") for pick in picks}
    numbers = (str(number) for number in count(1) if str(number) not in worn)
    dice = SeededDice()
    for index, pick in enumerate(picks):
        if not pick.values:
            name = game.suggest_name(catalogue.race, catalogue.position(pick.position), dice)
            picks[index] = Pick(pick.position, {"name": name, "number": next(numbers)})
    stock = {item.key: how_many(f"stock-{item.key}", 999) for item in catalogue.items}
    return Plan(catalogue.race, picks, stock)


def _costed(rulebook: Rulebook, catalogue: Catalogue, plan: Plan) -> dict[str, Any]:
    game, rules = rulebook.game, rulebook.rules
    costing = cost_plan(game, rules, plan)
    indexes = {position.name: index for index, position in enumerate(catalogue.positions)}
    held: Counter[str] = Counter()
    picks = []
    for number, pick in enumerate(plan.picks):
        prefix = f"pick-{indexes[pick.position]}-{held[pick.position]}-"
        held[pick.position] += 1
        fields = pick_fields(game, rules, catalogue.position(pick.position), True)
        error = costing.errors.get(number)
        shown = inputs(fields, pick.values, error, prefix)
        unplaced = error.message if error and not any(one.error for one in shown) else ""
        picks.append((prefix, pick.position, shown[:3], shown[3:], error, unplaced))
    listed = set(indexes) | {item.label for item in catalogue.items}
    skills = sorted({skill for position in catalogue.positions for skill in position.skills})
    return {
        "catalogue": catalogue,
        "positions": [
            (p, held[p.name], [(s, p.profile[s.key]) for s in game.stats if s.key in p.profile])
            for p in catalogue.positions
        ],
        "items": [(item, plan.stock[item.key]) for item in catalogue.items],
        "picks": sorted(picks, key=lambda pick: indexes[pick[1]]),
        "costing": costing,
        "left": catalogue.budget - costing.spent,
        "rating": game.rating(rules, costing.roster)[0],
        "limits": [
            (limit, breach(limit, founding=True))
            for limit in costing.limits
            if limit.label not in listed
        ],
        "glossary": [(skill, game.skills[skill]) for skill in skills if skill in game.skills],
    }
