"""Sending one request, seeing what it changed, and taking that back."""

import copy
from html.parser import HTMLParser
from typing import NamedTuple
from urllib.parse import urljoin

from django.db import connection, transaction
from msgspec import inspect

# A reader may set off a forecast, and signing in or out keeps its own books.
INCIDENTAL = ("jobs_", "django_", "axes_", "auth_")


class Visit(NamedTuple):
    response: object
    changed: list[str]  # tables

    @property
    def status(self):
        """Being sent to sign in counts as 401."""
        asked = self.response.get("Location", "").startswith("/sign-in/?next=")
        return 401 if asked else self.response.status_code

    @property
    def text(self):
        return str(dict(self.response.headers)) + self.response.content.decode(errors="replace")


def visit(client, method, path, **options):
    before = {}

    def note_tables(execute, sql, params, many, context):
        if sql.startswith(("INSERT", "UPDATE", "DELETE")):
            table = sql.split('"')[1]
            if table not in before and not table.startswith(INCIDENTAL):
                before[table] = rows_of(table)
        return execute(sql, params, many, context)

    cookies = copy.deepcopy(client.cookies)
    with transaction.atomic(), connection.execute_wrapper(note_tables):
        response = getattr(client, method.lower())(path, **options)
        changed = [table for table, rows in before.items() if rows != rows_of(table)]
        transaction.set_rollback(True)
    client.cookies = cookies
    return Visit(response, changed)


def rows_of(table):
    with connection.cursor() as cursor:
        cursor.execute(f'SELECT * FROM "{table}" ORDER BY 1')
        return cursor.fetchall()


def simplest(kind):
    """The least JSON of this type, so that a request gets as far as the check on who sent it."""
    match kind:
        case inspect.Metadata():
            return simplest(kind.type)
        case inspect.StructType():
            return {field.name: simplest(field.type) for field in kind.fields if field.required}
        case inspect.UnionType():
            return simplest(kind.types[0])
        case inspect.LiteralType():
            return kind.values[0]
        case inspect.IntType():
            return 1
        case inspect.BoolType():
            return True
        case inspect.DateTimeType():
            return "2030-01-01T00:00:00Z"
        case inspect.DictType():
            return {}
        case inspect.CollectionType():
            return []
    return "Text"


class Forms(HTMLParser):
    """What each button of a page would post: `sent` lists (path, data), with blanks filled."""

    def __init__(self, path, html):
        super().__init__()
        self.path, self.sent, self.action, self.select = path, [], None, None
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        name, kind = attrs.get("name"), attrs.get("type", "text")
        if tag == "form" and attrs.get("method") == "post":
            self.action, self.data, self.buttons = attrs.get("action") or "", {}, []
        elif self.action is None:
            return
        elif tag == "button" and kind != "button":
            pressed = {name: attrs.get("value") or ""} if name else {}
            self.buttons.append((attrs.get("formaction") or self.action, pressed))
        elif tag == "select":
            self.select = name
        elif tag == "option" and (self.select not in self.data or "selected" in attrs):
            self.data[self.select] = attrs.get("value") or ""
        elif name and (kind not in ("checkbox", "radio") or "checked" in attrs):
            filler = "Text" if "required" in attrs else "on" if kind == "checkbox" else ""
            self.data[name] = attrs.get("value") or filler

    def handle_endtag(self, tag):
        if tag == "form" and self.action is not None:
            for action, pressed in self.buttons:
                self.sent.append((urljoin(self.path, action), self.data | pressed))
            self.action = None
