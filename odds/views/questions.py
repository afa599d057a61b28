"""A game's list of questions, and the odds of one."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from engine.odds_guide import GUIDES, Guide
from engine.registry import DEFAULT
from odds.boxes import Typed, pick, values
from odds.pages import TOOLS, answer, query


def _guide(key: str) -> Guide:
    if key not in GUIDES:
        raise Http404
    return GUIDES[key]


@require_safe
def index(request: HttpRequest, game: str = DEFAULT.key) -> HttpResponse:
    guide = _guide(game)
    groups: dict[str, list[Any]] = {}
    for topic in guide.topics.values():
        groups.setdefault(topic.group, []).append(topic.question)
    tools = [(f"odds-{tool}", *TOOLS[tool]) for tool in guide.tools]
    context = {"guide": guide, "guides": GUIDES.values(), "groups": groups, "tools": tools}
    return render(request, "odds/index.html", context)


@require_safe
def question(request: HttpRequest, game: str, name: str) -> HttpResponse:
    guide = _guide(game)
    if (topic := guide.topics.get(name)) is None:
        raise Http404
    raw = query(request) or dict[str, object](topic.example)
    names = ("player", "opponent")
    picks = [pick(guide, p, name, raw) for p, name in zip(topic.pickers, names, strict=False)]
    typed = Typed(raw)
    boxes = typed.boxes(topic.question.facts)

    def work() -> dict[str, Any]:
        typed.check()
        chances = topic.question.answer(values(boxes))
        return {"chances": [(*topic.words(name), p) for name, p in chances.items()]}

    words = {word for box in boxes for word in box.field.label.split()}
    terms = [stat for stat in guide.game.stats if stat.short in words]
    context = {"terms": terms, "title": topic.question.summary, "picks": picks, "boxes": boxes}
    return answer(request, "odds/question.html", guide, context, work)
