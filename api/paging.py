"""Long lists come a page at a time."""

from collections.abc import Callable, Iterable, Sequence
from typing import Annotated, Any, Generic, TypeVar

from django.db.models import QuerySet
from msgspec import Meta
from rest_framework.pagination import PageNumberPagination
from rest_framework.request import Request

from api.shapes.base import Shape

T = TypeVar("T")
USUAL_SIZE, LARGEST_SIZE = 100, 500


class Paging(Shape):
    page: Annotated[int, Meta(ge=1)] = 1
    page_size: Annotated[int, Meta(ge=1, le=LARGEST_SIZE)] = USUAL_SIZE


class Page(Shape, Generic[T]):
    """`count` is of the whole list. `next` and `previous` are addresses."""

    count: int
    next: str | None
    previous: str | None
    results: list[T]


class _Pagination(PageNumberPagination):
    page_size = USUAL_SIZE
    page_size_query_param = "page_size"
    invalid_page_message = "The list has no such page."


Rows = Sequence[Any] | QuerySet[Any]


def paged(request: Request, rows: Rows, shape: Callable[[Any], T]) -> Page[T]:
    return paged_together(request, rows, lambda shown: map(shape, shown))


def paged_together(
    request: Request, rows: Rows, shape: Callable[[list[Any]], Iterable[T]]
) -> Page[T]:
    """For rows that are cheaper to shape all at once."""
    pages = _Pagination()
    shown: list[Any] | None = pages.paginate_queryset(rows, request)
    assert shown is not None  # there is always a page size
    assert pages.page is not None
    count = pages.page.paginator.count
    return Page(count, pages.get_next_link(), pages.get_previous_link(), list(shape(shown)))
