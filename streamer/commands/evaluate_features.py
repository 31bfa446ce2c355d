"""`streamer evaluate features`."""

from pathlib import Path

import click
import msgspec

from streamer.commands.learning import features_option, fit_option, sentiment_option
from streamer.output import emit
from streamer_models.errors import StreamerError


@click.command("features")
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@features_option
@fit_option
@sentiment_option
@click.option("--gflm", is_flag=True, help="Also score plain GFLM-Word and GFLM-Sentence, each at its best threshold")
def evaluate_features(file: Path, source: str, fit: bool, sentiment: Path | None, gflm: bool) -> None:
    """Score a pack against FILE, whose JSON lines hold `text`, `features`, `implicit` and `polarity`.

    The labels are used for scoring only. If they go beyond the pack, only the features that both have are scored.
    """
    from streamer_models.features.scoring import Labelled, score_plain_gflm, score_tags
    from streamer_models.features.tagger import pack_tagger

    try:
        labelled = msgspec.json.Decoder(Labelled).decode_lines(file.read_bytes())
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        raise StreamerError(f"{file}: {error}. Each line needs a `text` and a list of `features`.") from error
    texts = [row.text for row in labelled]
    tagger = pack_tagger(source, sentiment, texts if fit else None)
    used = {feature for row in labelled for feature in row.features}
    features = [feature for feature in tagger.pack.features if feature in used or used <= tagger.pack.features.keys()]
    if used.isdisjoint(features):
        raise StreamerError(
            f"no label in {file} is a feature of the pack ({', '.join(tagger.pack.features)}): rename them"
        )
    scores = [score_tags(labelled, list(tagger.tag(texts)), features)]
    for each in [*scores, *(score_plain_gflm(labelled, tagger.pack, features) if gflm else ())]:
        emit(each._asdict() | {"texts": len(texts), "features": features})
