"""Settles a file's mapping from its first rows, and refuses a file that would be misread."""

from contextlib import suppress
from difflib import get_close_matches
from itertools import islice

from streamer.files.formats import Opened
from streamer.files.source import FileError
from streamer.mapping import Mapper, Row
from streamer.mapping.columns import Column, Plan, choose, columns_of, spelt, value_at
from streamer.mapping.dates import AmbiguousDateError, as_moment, order_shown
from streamer.mapping.names import STATUSES, plain
from streamer.mapping.values import as_score, present
from streamer.output import messages
from streamer.setting_types import DateOrder
from streamer.settings import InputSettings
from streamer_agents.events import BadEventError

_SAMPLE, _SHOWN = 500, 20


def sample_of(file: Opened) -> list[Row]:
    return [] if file.live else [row for _, row in islice(file.rows(), _SAMPLE) if isinstance(row, Row)]


def columns_in(sample: list[Row]) -> list[Column]:
    return list(dict.fromkeys(column for row in sample for column in columns_of(row.fields)))


def mapper_for(file: Opened, settings: InputSettings, *, ids_optional: bool) -> Mapper:
    sample = [row for row in sample_of(file) if not row.deleted]
    native = any(row.native for row in sample)
    if not sample or (native and not settings.map):  # read exactly as the worker reads it
        return Mapper(settings, ids_optional=ids_optional)
    columns = columns_in(sample)
    plan = choose(columns, settings.map, guess=not native)
    texts = [str(cell) for cell in _cells(sample, plan, "text")]
    if "text" not in settings.map and len(texts) > 2 and all(map(str.isdigit, texts)):
        del plan["text"]  # a count of reviews or comments
    _check_columns(file, columns, plan, settings)
    for name in (spelt([column]) for column in columns if "status" not in plan):
        if plain(name) in STATUSES:
            messages.print(f"{file.name}: every review counts, whatever its {name}: to hide some, --map status={name}")
    for field in {"review_id", "title"} & plan.keys() - settings.map.keys():
        if plan[field] and not plain(spelt(plan[field])).startswith("review") and _of_entity(sample, plan, field):
            plan[field] = ()
    if "review_id" not in plan and plan.get("entity_id") != (("entity_id",),):
        plan["review_id"] = ()
    _check_scale(file, sample, plan, settings)
    order = settings.date_order or _date_order(file, sample, plan)
    return Mapper(settings.model_copy(update={"date_order": order}), plan, ids_optional=ids_optional)


def _check_columns(file: Opened, columns: list[Column], plan: Plan, settings: InputSettings) -> None:
    names = [spelt([column]) for column in columns]
    listed = ", ".join(name[:30] for name in names[:_SHOWN]) + ", …" * (len(names) > _SHOWN)
    for field, source in settings.map.items():
        for part in [source] if source in names else source.split("+"):
            if field not in choose(columns, {field: part.strip()}):
                near = get_close_matches(part, names, 1)
                hint = f"did you mean {near[0]}?" if near else f"choose from {listed}"
                raise FileError(f"{file.name} has no column {part} for --map {field}: {hint}")
    remedies = {
        "entity_id": "--map entity_id=COLUMN (or --entity NAME, if all are of one)",
        "text": "--map text=COLUMN",
    }
    missing = [field for field in remedies if field not in plan and not (field == "entity_id" and settings.entity)]
    if missing and not plan and file.format in ("CSV", "xlsx"):
        raise FileError(
            f"{file.name} has no header with a name that Streamer knows: name the columns "
            "with --map entity_id=COLUMN --map text=COLUMN, by number from 1 if there is no header"
        )
    if missing:
        raise FileError(
            f"{file.name} has no column for {' or '.join(missing)} among {listed}: "
            f"name it with {' and '.join(remedies[field] for field in missing)}"
        )


def _cells(rows: list[Row], plan: Plan, *fields: str) -> list[object]:
    columns = [column for field in fields for column in plan.get(field, ())]
    return [cell for row in rows for column in columns if (cell := present(value_at(row.fields, column))) is not None]


def _of_entity(sample: list[Row], plan: Plan, field: str) -> bool:
    """A bare `id` or `title` that is the same for all of an entity's reviews is the entity's own."""
    rows = [row for row in sample if _cells([row], plan, field) and row.changed_at is None]
    entities = {ascii(_cells([row], plan, "entity_id")) for row in rows}
    pairs = {ascii(_cells([row], plan, "entity_id", field)) for row in rows}
    texts = {ascii(_cells([row], plan, "entity_id", "text")) for row in rows}
    edited = "updated_at" in plan or "deleted" in plan
    return not edited and len(pairs) == len(entities) and len(texts) >= len(entities) + 2


def _check_scale(file: Opened, sample: list[Row], plan: Plan, settings: InputSettings) -> None:
    """On a scale of 10, rejecting the rows above 5 would leave only the unhappy reviews, read as happy ones."""
    scores = []
    for cell in _cells(sample, plan, "rating"):
        with suppress(ValueError, ArithmeticError):
            scores.append(as_score(cell)[0])
    above = [score for score in scores if score > settings.scale_ends[1]]
    if len(above) >= max(2, len(scores) / 10):
        raise FileError(
            f"{file.name} has ratings up to {max(above):g} in {spelt(plan['rating'])}: "
            "give their scale, such as --scale 1-10, or name another column with --map rating=COLUMN"
        )


def _date_order(file: Opened, sample: list[Row], plan: Plan) -> DateOrder | None:
    """One date that can be read only one way settles the others, wherever in the file it is."""
    doubt = None
    for cell in _cells(sample, plan, "posted_at", "updated_at"):
        try:
            as_moment(cell, None)
        except AmbiguousDateError as error:
            doubt = doubt or error
        except ValueError:
            continue
        if order := order_shown(cell):
            return order
    if doubt is None:
        return None
    for _, row in file.rows():
        for cell in () if isinstance(row, BadEventError) else _cells([row], plan, "posted_at", "updated_at"):
            if order := order_shown(cell):
                return order
    raise FileError(f"{file.name}: the date {doubt}")
