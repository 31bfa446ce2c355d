"""One row to one event."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime
from functools import lru_cache
from typing import Any

from streamer.mapping.columns import PARENT, Column, Plan, choose, columns_of, follows_contract, spelt, value_at
from streamer.mapping.dates import as_moment
from streamer.mapping.values import as_flag, as_id, as_rating, as_text, as_title, present
from streamer.settings import InputSettings
from streamer_agents.events import BadEventError, Deletion, Input, Review, validate
from streamer_agents.records import digest

MAPPED = "streamer_event"
"""Marks an event that has been through a mapping already, with its kind."""

_UNCHANGED = "__debezium_unavailable_value"
_DATES = ("posted_at", "updated_at")
_IDS = ("entity_id", "review_id")


@dataclass(frozen=True, slots=True)
class Row:
    """`foreign` rows, such as a table's, are not held to our contract. The rest comes from a change log."""

    fields: dict[str, Any]
    foreign: bool = False
    deleted: bool = False
    changed_at: datetime | None = None
    sequence: int = 0

    @property
    def native(self) -> bool:
        return not self.foreign and (MAPPED in self.fields or follows_contract(self.fields))


class Mapper:
    """`fixed` holds what a whole file has settled, so that a row which lacks a key is not read in another way."""

    def __init__(self, settings: InputSettings, fixed: Plan | None = None, *, ids_optional: bool = False) -> None:
        self.settings, self.fixed, self._ids_optional = settings, fixed or {}, ids_optional
        self._scale = settings.scale_ends
        self._visible = {status.strip().casefold() for status in settings.visible.split(",")}
        self._unmapped = not settings.map and self._scale == (1, 5)
        self._plan = lru_cache(64)(self._choose)

    def event(self, row: Row) -> Input:
        """Raises `BadEventError`."""
        if row.native and (self._unmapped or MAPPED in row.fields):
            return self._own(row.fields)
        plan = self.plan(row)
        if row.deleted:
            dated = {"updated_at": row.changed_at or self.read(row, plan, "updated_at"), "sequence": row.sequence}
            return validate(Deletion, self._ids_of_deleted(row, plan) | dated)
        fields = {name: self.read(row, plan, name) for name in (*_IDS, "deleted", "updated_at", "sequence")}
        fields |= self._missing_ids(row, plan, fields)
        fields["updated_at"] = row.changed_at or fields["updated_at"]
        fields["sequence"] = row.sequence or fields["sequence"] or 0
        if fields.pop("deleted"):
            return validate(Deletion, fields)
        if self.settings.map.get("status"):
            fields["moderated"] = True
            if self._hidden(row, plan):
                return validate(Deletion, fields)
        fields |= {name: self.read(row, plan, name) for name in ("text", "title", "rating", "posted_at", "domain")}
        if fields["text"] == _UNCHANGED or self.read(row, plan, "text_unchanged"):
            fields |= {"text": None, "text_unchanged": True}
        return validate(Review, fields | {"domain": fields["domain"] or self.settings.domain})

    def plan(self, row: Row) -> Plan:
        return self._plan(tuple(columns_of(row.fields)), not row.native)

    def read(self, row: Row, plan: Plan, field: str) -> Any:
        """One field's value, or None."""
        columns = plan.get(field, ())
        cells = {column: cell for column in columns if (cell := present(value_at(row.fields, column))) is not None}
        try:
            return self._convert(field, cells) if cells else None
        except (ValueError, ArithmeticError) as error:
            source = "" if columns == ((field,),) else f" (from {spelt(columns)})"
            raise BadEventError(f"{field}{source}: {error}") from None

    def _choose(self, columns: tuple[Column, ...], guess: bool) -> Plan:
        return choose(columns, self.settings.map, guess=guess) | (self.fixed if guess else {})

    def _convert(self, field: str, cells: Mapping[Column, object]) -> object:
        value = next(iter(cells.values()))
        if field in _IDS:
            if len(cells) <= self.settings.map.get(field, "").count("+") and spelt(cells) != self.settings.map[field]:
                raise ValueError(f"a part of {self.settings.map[field]} is empty")
            return "/".join(map(as_id, cells.values()))
        if field == "text":
            if len(cells) > 1 and _UNCHANGED in cells.values():
                raise ValueError("the change leaves out a part: give the table REPLICA IDENTITY FULL")
            return value if value == _UNCHANGED else "\n".join(as_text(v, c[-1]) for c, v in cells.items()).strip()
        if field == "title":
            return None if value == _UNCHANGED else as_title(value)
        if field == "rating":
            return as_rating(value, self._scale)
        if field in _DATES:
            return as_moment(value, self.settings.date_order)
        if field in ("deleted", "text_unchanged"):
            return self._flag(value)
        return value

    def _flag(self, value: object) -> bool:
        """A soft deletion is often a date."""
        if (flag := as_flag(value)) is not None:
            return flag
        try:
            return as_moment(value, "day-first" if "." in str(value) else None) is not None
        except ValueError:
            raise ValueError("must be true, false or a date") from None

    def _own(self, fields: dict[str, Any]) -> Input:
        if fields.get(MAPPED) == "deletion":
            return validate(Deletion, fields)
        if self.settings.domain and not fields.get("domain"):
            fields = fields | {"domain": self.settings.domain}
        try:
            return validate(Review, fields)
        except BadEventError as error:
            if not str(error).startswith(_DATES):
                raise
        dates = {name: self.read(Row(fields), {name: ((name,),)}, name) for name in _DATES}
        return validate(Review, fields | dates)

    def _missing_ids(self, row: Row, plan: Plan, found: Mapping[str, Any]) -> dict[str, str]:
        entity_id, review_id = found["entity_id"] or self.settings.entity, found["review_id"]
        if entity_id is None:
            raise self._absent("entity_id", plan)
        if review_id is None:
            if not self._ids_optional and plan.get("review_id") != ():
                raise self._absent("review_id", plan)
            # Every cell counts, so that the same words from another person are another review.
            cells = (present(cell) for key, cell in row.fields.items() if key != PARENT)
            review_id = digest(sorted(ascii(cell) for cell in cells if cell is not None))[:16]
        return {"entity_id": entity_id, "review_id": review_id}

    def _ids_of_deleted(self, row: Row, plan: Plan) -> dict[str, Any]:
        if "review_id" in row.fields and row.fields.keys() <= {*_IDS}:
            return row.fields  # our own key, as `publish` writes it
        ids = {name: self.read(row, plan, name) for name in _IDS}
        if ids["review_id"] is None:
            raise self._absent("review_id", plan)
        return ids

    def _hidden(self, row: Row, plan: Plan) -> bool:
        """A row with no status column at all is refused: a misspelt mapping must not hide every review."""
        if "status" not in plan:
            raise self._absent("status", plan)
        return str(self.read(row, plan, "status")).casefold() not in self._visible

    def _absent(self, field: str, plan: Plan) -> BadEventError:
        if columns := plan.get(field):
            return BadEventError(f"{field}: {'it' if spelt(columns) == field else spelt(columns)} is empty")
        if source := self.settings.map.get(field):
            return BadEventError(f"{field}: there is no field {source}: correct --map {field}=FIELD")
        return BadEventError(f"{field}: is missing: add it, or name its field with --map {field}=FIELD")
