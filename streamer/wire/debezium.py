"""Change events from Debezium, enveloped or flattened, with or without Kafka Connect's schema."""

from base64 import b64decode
from collections.abc import Callable
from typing import Any

from streamer.mapping import Row
from streamer.mapping.dates import as_moment
from streamer.mapping.values import as_flag
from streamer.wire.payloads import parse_json
from streamer_agents.events import BadEventError

_DECIMAL = "org.apache.kafka.connect.data.Decimal"


def unwrap(value: Any, key: Callable[[], dict[str, Any]] = dict) -> Row | None:
    """The row that a value holds, or None for a message that is about no row."""
    value = without_schema(value)
    if not isinstance(value, dict):
        raise BadEventError("must be a JSON object")
    if "op" in value and "review_id" not in value and value.keys() & {"after", "before", "source"}:
        return _enveloped(value, key)
    return _flattened(value, key) if "__deleted" in value or "__op" in value else Row(value)


def deletion_of(key: dict[str, Any], before: Any = None, **order: Any) -> Row:
    """Unless a table logs whole rows, the columns outside its key come as nulls, blanks and zeros."""
    known = {name: cell for name, cell in before.items() if cell} if isinstance(before, dict) else {}
    if not known and not key:
        raise BadEventError("a deletion needs a key that names its review")
    if known:  # a key that is none of the row's columns was chosen for partitioning
        key = {name: cell for name, cell in key.items() if name in before}
    return Row(key | known, foreign=True, deleted=True, **order)


def without_schema(value: Any) -> Any:
    if not (isinstance(value, dict) and value.keys() == {"schema", "payload"}):
        return value
    try:
        return _typed(value["payload"], value["schema"])
    except (ValueError, TypeError, LookupError, AttributeError, ArithmeticError):
        raise BadEventError("its payload does not fit its Kafka Connect schema") from None


def _typed(value: Any, schema: Any) -> Any:
    if isinstance(value, dict) and schema:
        schemas = {field["field"]: field for field in schema.get("fields", ())}
        return {name: _typed(cell, schemas.get(name)) for name, cell in value.items()}
    if isinstance(value, str) and schema and schema.get("name") == _DECIMAL:
        return _decimal(value, int(schema["parameters"]["scale"]))
    return value


def _decimal(digits: str | bytes, scale: int) -> float:
    number = int.from_bytes(b64decode(digits, validate=True) if isinstance(digits, str) else digits, signed=True)
    return float(f"{number}e{-scale}") if scale else number


def _cells(row: dict[str, Any]) -> dict[str, Any]:
    """A NUMERIC column that declares no scale carries it in each value."""
    try:
        scaled = {n: c for n, c in row.items() if isinstance(c, dict) and c.keys() == {"scale", "value"}}
        return row | {name: _decimal(cell["value"], cell["scale"]) for name, cell in scaled.items()}
    except (ValueError, TypeError):
        return row


def _enveloped(change: dict[str, Any], key: Callable[[], dict[str, Any]]) -> Row | None:
    order = _order(change["source"] if isinstance(change.get("source"), dict) else {})
    if change["op"] == "m":
        return None
    if change["op"] == "t":
        raise BadEventError("a table was truncated, which names no review: remove its entities with `streamer erase`")
    if change["op"] == "d":
        return deletion_of(key(), change.get("before"), **order)
    after = change.get("after")
    after = parse_json(after.encode()) if isinstance(after, str) else after  # MongoDB's is a string
    if not isinstance(after, dict):
        raise BadEventError("a change event needs the row in `after`")
    return Row(_cells(after), foreign=True, **order)


def _flattened(row: dict[str, Any], key: Callable[[], dict[str, Any]]) -> Row:
    added = {name.removeprefix("__").removeprefix("source_"): row[name] for name in row if name.startswith("__")}
    cells = {name: cell for name, cell in row.items() if not name.startswith("__")}
    order = _order(added | {"ts_ms": row.get("__source_ts_ms")})  # __ts_ms is when the connector read it
    if as_flag(added.get("deleted")) or added.get("op") == "d":
        return deletion_of(key(), cells, **order)
    return Row(_cells(cells), foreign=True, **order)


def _order(source: dict[str, Any]) -> dict[str, Any]:
    """The commit's time, then the place in the log of PostgreSQL, Oracle, MongoDB or MySQL."""
    try:
        place = source.get("lsn") or source.get("scn") or source.get("ord") or 0
        if source.get("file") and source.get("pos"):
            file = int(source["file"].rpartition(".")[2])
            place = file << 44 | source["pos"] << 12 | min(source.get("row") or 0, 4095)
        return {"changed_at": as_moment(source.get("ts_ms") or 0, None), "sequence": int(place)}
    except (ValueError, TypeError, AttributeError, ArithmeticError):
        raise BadEventError("the change's time or log position cannot be read") from None
