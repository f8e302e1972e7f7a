"""Options on their way to the engine as JSON, and results on their way back.

A result is built from its type's annotations, so a field that the type lacks is passed over.
"""

from __future__ import annotations

import json
from collections.abc import Callable
from functools import cache, partial
from operator import itemgetter, methodcaller
from typing import Annotated, Any, get_args, get_origin, get_type_hints

Builder = Callable[[Any], Any]

_ENCODER = json.JSONEncoder(default=methodcaller("item"))


def encode(**options: Any) -> str:
    """Options for the engine, less those that are None. NumPy's numbers count as Python's."""
    given = {name: value for name, value in options.items() if value is not None}
    return _ENCODER.encode(given) if given else "{}"


def decode(kind: Any, text: str, field: str | None = None) -> Any:
    """The result of this type that some JSON stands for, or that one field of it does."""
    value = json.loads(text) if field is None else json.loads(text)[field]
    build = _builder(kind)
    return build(value) if build else value


@cache
def _builder(kind: Any) -> Builder | None:
    """What makes a `kind` of plain JSON, unless that is one already."""
    if hasattr(kind, "_fields"):
        return partial(_named_tuple, kind)
    origin, parts = get_origin(kind), get_args(kind)
    if origin is Annotated:  # A plain tuple, with the keys of its items.
        return itemgetter(*parts[1:])
    inner = next(filter(None, map(_builder, parts)), None)
    if inner and origin is list:
        return lambda items: list(map(inner, items))
    return inner


@cache
def _nested(kind: Any) -> list[tuple[str, Builder]]:
    """The fields that need building. They are found on first use, since a step can hold a step."""
    hints = get_type_hints(kind, include_extras=True)
    return [(name, build) for name, hint in hints.items() if (build := _builder(hint))]


def _named_tuple(kind: Any, fields: dict[str, Any]) -> Any:
    for name, build in _nested(kind):
        if value := fields.get(name):
            fields[name] = build(value)
    return tuple.__new__(kind, map(fields.get, kind._fields))
