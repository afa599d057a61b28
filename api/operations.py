"""An operation is one typed function. Its signature drives both the view and the schema.

    @routes.post("teams/<int:team_id>/purchases/", status=201)
    def buy(by: User, team: Team, body: Purchase) -> LedgerLine: ...

`body` is the JSON and `query` the query string. A parameter whose type is in `finding.FINDERS`
is looked up for the caller, and any other is taken from the address as it is.
"""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, TypeVar, get_origin, get_type_hints

from msgspec import Struct

from accounts.models import User
from api.finding import IN_A_SEASON, WhichSeason
from api.paging import Page, Paging

F = TypeVar("F", bound=Callable[..., Any])


class File(Struct):
    """An answer that is not JSON."""

    title: str
    extension: str
    content: bytes


@dataclass(frozen=True)
class Operation:
    method: str
    route: str
    function: Callable[..., Any]
    tag: str
    name: str
    status: int
    secret: bool  # its answer must not be kept for a retry
    choices: Mapping[str, Collection[str]]  # what a part of the address can be, by its name

    @cached_property
    def takes(self) -> dict[str, Any]:
        hints = get_type_hints(self.function)
        return {name: kind for name, kind in hints.items() if name != "return"}

    @cached_property
    def gives(self) -> Any:
        return get_type_hints(self.function)["return"]

    @cached_property
    def queries(self) -> list[type[Struct]]:
        """The shapes that share the query string."""
        shapes = [self.takes["query"]] if "query" in self.takes else []
        if "<slug:slug>" in self.route and IN_A_SEASON.intersection(self.takes.values()):
            shapes.append(WhichSeason)
        if get_origin(self.gives) is Page:
            shapes.append(Paging)
        return shapes

    @property
    def needs_token(self) -> bool:
        return User in self.takes.values()


class Routes:
    """The operations on one topic."""

    def __init__(self, tag: str) -> None:
        self.tag = tag
        self.operations: list[Operation] = []

    def add(
        self,
        method: str,
        route: str,
        *,
        status: int = 200,
        name: str = "",
        secret: bool = False,
        **choices: Collection[str],
    ) -> Callable[[F], F]:
        """A function that returns None answers 204. `name` is for a second route to a function."""

        def register(function: F) -> F:
            code = 204 if function.__annotations__["return"] is None else status
            called = name or function.__name__
            self.operations.append(
                Operation(method, route, function, self.tag, called, code, secret, choices)
            )
            return function

        return register

    def get(self, route: str, **options: Any) -> Callable[[F], F]:
        return self.add("GET", route, **options)

    def post(self, route: str, **options: Any) -> Callable[[F], F]:
        return self.add("POST", route, **options)

    def put(self, route: str, **options: Any) -> Callable[[F], F]:
        return self.add("PUT", route, **options)

    def patch(self, route: str, **options: Any) -> Callable[[F], F]:
        return self.add("PATCH", route, **options)

    def delete(self, route: str, **options: Any) -> Callable[[F], F]:
        return self.add("DELETE", route, **options)
