"""`streamer train features`."""

from pathlib import Path

import click

from streamer.commands.learning import features_option, out_option, reviews_with_text
from streamer.commands.summarize import FILE
from streamer.output import emit, messages, progress


@click.command("features")
@click.argument("files", nargs=-1, required=True, type=FILE)
@features_option
@out_option
@click.option("--name", help="The domain that the pack serves [default: the name that PACK has]")
def train_features(files: tuple[Path, ...], source: str, out: Path, name: str | None) -> None:
    """Fit a pack on the reviews in FILES, and print keywords that it may have missed.

    Writes the pack to OUT, which ends in .toml, and what was learnt beside it, ending in .fit.
    """
    if out.suffix != ".toml":
        raise click.BadParameter("a pack's file name ends in .toml", param_hint="--out")
    from streamer_models.features.fit import fit_features
    from streamer_models.features.pack import read_pack, write_pack
    from streamer_models.features.suggestions import suggest_keywords
    from streamer_models.features.terms import Terms

    pack = read_pack(source)
    terms, fit_path = Terms(pack), out.with_suffix(".fit")
    with progress() as bars:
        reviews = bars.track(reviews_with_text(files), description="Reading reviews")
        fit = fit_features(terms, (review.text or "" for review in reviews))
    fit.save(fit_path)
    write_pack(source, out, name or pack.name, fit_path)
    for feature, suggested in suggest_keywords(terms, fit).items():
        emit({"feature": feature, "suggested_keywords": suggested})
    messages.print(f"Wrote {out} and {fit_path}. With --pack {out}, it tags the domain {name or pack.name!r}.")
