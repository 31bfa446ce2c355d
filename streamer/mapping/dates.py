"""Dates as exports write them. One that could mean two days is never guessed."""

import re
import warnings
from contextlib import suppress
from datetime import UTC, date, datetime, timedelta
from decimal import Decimal

from dateutil import parser

from streamer.setting_types import DateOrder
from streamer_agents.records import EPOCH

_SHEET_EPOCH = datetime(1899, 12, 30, tzinfo=UTC)
_NUMBER = re.compile(r"\d+(?:\.\d+)?(?:[eE]\+?\d\d?)?")
_NUMERIC = re.compile(r"(\d{1,2})([/. -]) ?(\d{1,2})[/., -]{1,2}(?:\d{4}|\d\d)(?!\d)")
_PREFACE = re.compile(r"^(?:.*\bon|reviewed|written|posted|updated):? ", re.IGNORECASE)
_RELATIVE = re.compile(r".*\bago\b.*|today|yesterday|just now", re.IGNORECASE)
_ZONES = {"EST": -5, "EDT": -4, "CST": -6, "CDT": -5, "MST": -7, "MDT": -6, "PST": -8, "PDT": -7, "CET": 1, "CEST": 2}
_OFFSETS = {zone: hours * 3600 for zone, hours in _ZONES.items()}
_UNREADABLE = "is not a date: write it like 2024-01-31T18:00:00Z"

warnings.filterwarnings("ignore", category=parser.UnknownTimezoneWarning)  # such a time is read as UTC


class AmbiguousDateError(ValueError):
    def __init__(self, text: str) -> None:
        super().__init__(f"{text} can be read two ways: set --date-order to day-first or month-first")


def order_shown(value: object) -> DateOrder | None:
    """The order that a date like 01/20/2016 proves."""
    if isinstance(value, str) and (found := _NUMERIC.match(value.strip())):
        return "day-first" if int(found[1]) > 12 else "month-first" if int(found[3]) > 12 else None
    return None


def as_moment(value: object, order: DateOrder | None) -> datetime | None:
    """None for "3 weeks ago", which says nothing without the day of the export."""
    if isinstance(value, datetime):
        return value
    if isinstance(value, date):
        return datetime(value.year, value.month, value.day)
    try:
        if isinstance(value, int | float | Decimal) and not isinstance(value, bool):
            return _from_number(value if isinstance(value, int) else float(value))
        if isinstance(value, str) and len(value) <= 100:
            if _NUMBER.fullmatch(value):
                return _from_number(int(value) if value.isdigit() else float(value))
            return _from_words(value, order)
    except AmbiguousDateError:
        raise
    except (ValueError, ArithmeticError):  # dateutil's messages quote the value
        pass
    raise ValueError(_UNREADABLE)


def _from_number(number: float) -> datetime | None:
    """Reviews are recent, so the size of a number gives its unit away."""
    if number == 0:
        return None
    if 1990 <= number <= 2100:
        return datetime(int(number), 1, 1)
    if 7_000 <= number < 30_000:
        return EPOCH + timedelta(days=number)
    if 30_000 <= number < 80_000:
        return _SHEET_EPOCH + timedelta(seconds=round(number * 86_400))
    if 19_000_000 < number < 21_000_000 or 19e12 < number < 21e12:
        return datetime.strptime(str(int(number)).ljust(14, "0"), "%Y%m%d%H%M%S")
    if number < 1e8:
        raise ValueError
    per_second = next((unit for unit in (1, 10**3, 10**6) if number < 10**11 * unit), 10**9)
    return EPOCH + timedelta(microseconds=number * 10**6 // per_second)


def _from_words(text: str, order: DateOrder | None) -> datetime | None:
    with suppress(ValueError):
        return datetime.fromisoformat(text)
    if _RELATIVE.fullmatch(text) or text.startswith("0000-00-00"):
        return None
    text, day_first = _PREFACE.sub("", text), False
    if found := _NUMERIC.match(text):
        shown = order_shown(text)
        if shown and order and shown != order:
            raise ValueError
        order = shown or order or ("day-first" if found[2] == "." or int(found[1]) == int(found[3]) else None)
        if order is None:
            raise AmbiguousDateError(found[0])
        day_first = order == "day-first"
    # dateutil fills what is missing from its default. A year must not come from there.
    moment: datetime = parser.parse(text, default=datetime(4, 1, 1), dayfirst=day_first, tzinfos=_OFFSETS)
    if moment.year < 1900:
        raise ValueError
    return moment.astimezone(UTC) if moment.tzinfo else moment
