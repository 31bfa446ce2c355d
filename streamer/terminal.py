"""A summary as a person reads it in a terminal."""

import re

from rich.console import Group, RenderableType
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from streamer_agents.events import Feature, Removal, Summary, Update

# Control codes can move the cursor or write to the clipboard, and direction overrides can disguise a line.
_ACTIVE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_NO_TEXT = {"too_few_reviews": "Too few reviews for a summary yet.", "no_usable_text": "No review has usable text."}
_FEATURES, _BAR = 6, 16


def inert(text: str) -> str:
    return _ACTIVE.sub("\ufffd", text)


def rendered(update: Update) -> RenderableType:
    heading = Text.assemble((inert(update.entity_id), "bold"))
    if isinstance(update, Removal):
        return heading.append("  removed, with its last review\n", "dim")
    if update.rating.mean is not None:
        heading.append(f"  ★ {update.rating.mean:.1f}", "yellow")
    heading.append(f"  {_reviews(update.review_count)}", "dim")
    body: list[RenderableType] = [_text(update)]
    body += [Text(inert(f"! {alert.name}: {_reviews(alert.mentions)}"), "bold red") for alert in update.alerts]
    if update.features:
        body.append(Padding(_features(update.features[:_FEATURES]), (1, 0, 0, 0)))
    return Group(heading, Padding(Group(*body), (0, 0, 1, 2), expand=False))


def _reviews(count: int) -> str:
    return f"{count:,} review{'s' * (count != 1)}"


def _text(summary: Summary) -> Text:
    if summary.text is None:
        return Text(_NO_TEXT[summary.status], "dim")
    return Text.assemble(inert(summary.text), (" (machine-generated)", "dim"))


def _quote(feature: Feature) -> str:
    """One that speaks for the larger side."""
    side = "positive" if feature.positive >= feature.negative else "negative"
    quote = max(feature.quotes, key=lambda quote: quote.sentiment == side, default=None)
    return f"“{' '.join(inert(quote.text).split())}”" if quote else ""


def _features(features: list[Feature]) -> Table:
    table = Table.grid(padding=(0, 2))
    for justify in "left", "left", "right", "right":
        table.add_column(justify=justify, no_wrap=True)
    table.add_column()
    most = max(feature.mentions for feature in features) or 1
    for feature in features:
        counts = feature.positive, feature.mentions - feature.positive - feature.negative, feature.negative
        good, plain, bad = (-(-count * _BAR // most) for count in counts)
        # Three shades, so that the bar still reads without colour.
        bar = Text.assemble(("█" * good, "green"), ("░" * plain, "dim"), ("▒" * bad, "red"))
        sides = Text(f"+{feature.positive:,}", "green"), Text(f"-{feature.negative:,}", "red")
        table.add_row(
            Text(inert(feature.name)), bar, *sides, Text(_quote(feature), "dim", no_wrap=True, overflow="ellipsis")
        )
    return table
