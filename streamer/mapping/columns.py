"""Which of a row's columns fill which field of an event."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from streamer.mapping.names import ADVICE, CONS, KNOWN, PROS, plain

Column = tuple[str, ...]
"""The keys that lead to a value."""
Plan = dict[str, tuple[Column, ...]]
"""Each field's columns. A field with none was switched off."""

PARENT = "^"
"""Under this key, a row that is nested in a document sees the rest of the document."""

_OWN = (*KNOWN, "sequence", "text_unchanged")
_TEXTS = frozenset(KNOWN["text"]) | PROS | CONS
_WRAPPERS = ("value.", "payload.", "after.")
_DEEPEST, _LONGEST = 6, 120


def columns_of(fields: Mapping[str, Any], above: Column = ()) -> Iterator[Column]:
    """Of a list of objects, only the first is looked into, under the key `0`."""
    for key, value in fields.items():
        inner = {"0": value[0]} if isinstance(value, list) and value and isinstance(value[0], dict) else value
        if len(key) > _LONGEST:
            continue
        if not isinstance(inner, dict):
            yield (*above, key)
        elif len(above) < _DEEPEST:
            yield from columns_of(inner, (*above, key))


def value_at(fields: Any, column: Column) -> Any:
    for key in column:
        if isinstance(fields, list) and fields and key == "0":
            fields = fields[0]
        else:
            fields = fields.get(key) if isinstance(fields, dict) else None
    return fields


def spelt(columns: Iterable[Column]) -> str:
    """As `--map` takes them."""
    return "+".join(".".join(column) for column in columns)


def follows_contract(fields: Mapping[str, Any]) -> bool:
    """Then unknown fields are ignored, however well known their names are elsewhere."""
    if "review_id" not in fields or "entity_id" not in fields:
        return False
    return "text" in fields or not any(plain(key) in _TEXTS for key in fields)


def choose(columns: Iterable[Column], given: Mapping[str, str], *, guess: bool = True) -> Plan:
    """Nothing is guessed in place of a given source that the row lacks. Without `guess`, our own names apply."""
    columns = sorted(columns, key=lambda column: column[0] == PARENT)
    exact = {".".join(column): column for column in reversed(columns)}
    loose = {plain(name): column for name, column in exact.items()}
    plan = {field: found for field, source in given.items() if (found := _given(source, exact, loose)) is not None}
    taken = {column for found in plan.values() for column in found}
    # An index column has no name, and `_id` must yield to `id`.
    free = [column for column in sorted(columns, key=lambda column: column[0].startswith("_")) if column not in taken]
    if not guess:
        return {field: ((field,),) for field in _OWN if (field,) in free} | plan
    return {field: found for field, found in _guessed(free).items() if field not in given} | plan


def _given(source: str, exact: Mapping[str, Column], loose: Mapping[str, Column]) -> tuple[Column, ...] | None:
    def find(name: str) -> Column | None:
        inner = name
        for wrapper in _WRAPPERS:
            inner = inner.removeprefix(wrapper)
        return exact.get(name) or loose.get(plain(name) or name) or exact.get(inner)

    if not source:
        return ()
    if source in exact:
        return (exact[source],)
    return tuple(column for name in source.split("+") if (column := find(name.strip()))) or None


def _guessed(columns: list[Column]) -> Plan:
    own = {plain("".join(column)): column for column in reversed(columns) if column[0] != PARENT}
    # What surrounds a review says which entity it is of, and nothing else: its title and rating are the entity's.
    around = {plain(column[-1]): column for column in reversed(columns) if column[0] == PARENT}
    plan: Plan = {}
    for field, names in KNOWN.items():
        if found := _first(names, own) or (field == "entity_id" and _first([*names, "id", "name"], around)):
            plan[field] = found
    pros, cons, advice = (tuple(own[name] for name in sorted(kind & own.keys())) for kind in (PROS, CONS, ADVICE))
    if (pros and cons) or own.keys() & {"pros", "cons"}:  # alone, `liked` is a flag
        plan["text"] = (*plan.get("text", ()), *pros, *cons, *advice)
    return plan


def _first(names: list[str], columns: Mapping[str, Column]) -> tuple[Column, ...]:
    for name in names:
        if all(part in columns for part in name.split("+")):
            return tuple(columns[part] for part in name.split("+"))
    return ()
