"""What the commands that tag, train and score have in common."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import click

from streamer.files import read_rows, report
from streamer.output import progress
from streamer_agents.events import BadEventError, Review, validate

features_option = click.option(
    "--features",
    "source",
    required=True,
    metavar="PACK",
    help="restaurant, hotel, product, app, employer or general; a pack file; or a JSON object of feature to keywords",
)
fit_option = click.option("--fit", is_flag=True, help="First fit the pack on this file's texts")
sentiment_option = click.option(
    "--sentiment",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="A sentiment model from `streamer train sentiment`",
)


def _in_a_folder(context: click.Context, parameter: click.Parameter, out: Path) -> Path:
    """Found now, and not after the training."""
    if not out.parent.is_dir():
        raise click.BadParameter(f"there is no folder {out.parent}")
    return out


out_option = click.option(
    "--out",
    required=True,
    type=click.Path(dir_okay=False, writable=True, path_type=Path),
    callback=_in_a_folder,
    help="The file to write",
)


def as_review(row: dict[str, Any]) -> Review:
    """Ids are optional here: a missing one becomes "-"."""
    given = {name: row[name] for name in ("entity_id", "text", "title", "rating") if row.get(name) is not None}
    return validate(Review, {"review_id": "-", "entity_id": "-"} | given)


def reviews_with_text(paths: Sequence[Path]) -> Iterator[Review]:
    for path in paths:
        for number, row in enumerate(read_rows(path), 1):
            try:
                if (review := as_review(row)).text:
                    yield review
            except BadEventError as error:
                report(f"{path}:{number}", str(error))


@contextmanager
def training_bar() -> Iterator[Callable[[float], None]]:
    """Gives a function that takes the share of the work that is done."""
    with progress() as bars:
        task = bars.add_task("Training", total=100)
        yield lambda done: bars.update(task, completed=int(100 * done))
