import json

import pytest
from click.testing import CliRunner

from streamer.cli import streamer
from streamer_models.composer import Composer
from streamer_models.contract import Source, Window
from streamer_models.errors import StreamerError
from streamer_models.features import Tagger

KEYWORDS = '{"brakes": ["brake"], "saddle": ["saddle"]}'
TEXTS = ["The brakes squeal.", "The saddle has soft padding.", *["It came on Monday."] * 8]
BIKES = [{"text": text} for text in TEXTS * 10]


@pytest.fixture(autouse=True)
def _own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def write(name, rows):
    with open(name, "w") as file:  # noqa: PTH123
        file.writelines(json.dumps(row) + "\n" for row in rows)
    return name


def run(*arguments):
    result = CliRunner().invoke(streamer, arguments, catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return [json.loads(line) for line in result.stdout.splitlines()]


def test_tag_prints_one_line_for_each_row_in_order():
    rows = [{"text": "Great food but overpriced."}, {"rating": 5}, {"text": "We got food poisoning."}]
    first, second, third = run("tag", write("in.jsonl", rows), "--features", "Restaurant")
    assert (first["features"], first["implicit"]) == (["food", "price"], ["price"])
    assert first["polarity"] == {"food": "positive", "price": "negative"}
    assert second["features"] == []
    assert third["alerts"] == ["food safety"]


def test_tag_fits_keywords_on_the_file_itself():
    path = write("in.jsonl", [*BIKES, {"text": "They squeal."}])
    assert run("tag", path, "--features", KEYWORDS)[-1]["implicit"] == []
    assert run("tag", path, "--features", KEYWORDS, "--fit")[-1]["implicit"] == ["brakes"]


def test_fitting_keywords_that_never_occur_is_refused():
    with pytest.raises(StreamerError, match="No keyword occurs"):
        run("tag", write("in.jsonl", BIKES), "--features", '{"gears": ["derailleur"]}', "--fit")


def test_a_trained_pack_serves_its_domain_and_suggests_keywords(tmp_path):
    (tmp_path / "keywords.json").write_text(KEYWORDS)
    path = write("in.jsonl", BIKES)
    printed = run("train", "features", path, "--features", "keywords.json", "--name", "bike", "--out", "bike.toml")
    assert "padding" in {row["feature"]: row["suggested_keywords"] for row in printed}["saddle"]
    (tags,) = Tagger([tmp_path / "bike.toml"]).tag(["They squeal."], ["bike"])
    assert [mention.feature for mention in tags.mentions] == ["brakes"]


def test_a_trained_sentiment_model_replaces_the_bundled_one():
    rows = [{"text": "The brakes are sick.", "rating": 5}, {"text": "The brakes are gentle.", "rating": 1}] * 20
    run("train", "sentiment", write("in.jsonl", rows), "--out", "own.safetensors")
    tagged = run("tag", "in.jsonl", "--features", KEYWORDS, "--sentiment", "own.safetensors")
    assert [row["polarity"]["brakes"] for row in tagged[:2]] == ["positive", "negative"]


@pytest.mark.parametrize("with_summaries", [True, False])
def test_trained_refresh_weights_prefer_what_their_references_say(tmp_path, with_summaries):
    dull = ["A cousin drove home.", "Rain fell all week.", "Somebody owns three cats.", "Monday was busy downtown."]
    texts = [f"The pizza is {word} here. {other}" for other in dull for word in ("delicious", "wonderful")]
    reviews = write("in.jsonl", [{"entity_id": 7, "text": text} for text in texts])
    summaries = ["--summaries", write("gold.jsonl", [{"entity_id": 7, "summaries": ["The pizza is delicious."]}])]
    run("train", "refresh", reviews, "--out", "own.safetensors", *(summaries if with_summaries else []))
    composer = Composer(method="refresh", words=10, refresh_weights=tmp_path / "own.safetensors")
    (summary,) = composer.compose([Window([Source(str(at), text, None, b"") for at, text in enumerate(texts)])])
    assert any("pizza" in sentence.text for sentence in summary)


def test_training_refresh_on_too_few_reviews_is_refused():
    with pytest.raises(StreamerError, match="Give more reviews"):
        run("train", "refresh", write("in.jsonl", BIKES), "--out", "own.safetensors")


def test_evaluate_scores_tags_against_labels():
    rows = [
        {"text": "The food is great.", "features": ["food", "other"], "polarity": {"food": "positive"}},
        {"text": "Overpriced.", "features": ["price"], "implicit": ["price"], "polarity": {"price": "positive"}},
        {"text": "We came on Monday.", "features": ["food"], "implicit": ["food"]},
        {"text": "Delicious.", "features": []},
    ]
    default, *plain = run("evaluate", "features", write("in.jsonl", rows), "--features", "restaurant", "--gflm")
    assert default["features"] == ["food", "price"]
    assert (default["f1"], default["sentiment_accuracy"]) == (0.667, 0.5)
    assert (default["implicit_f1"], default["implicit_f1_where_implied"]) == (0.5, 0.667)
    assert [row["tagger"] for row in plain] == ["gflm-word", "gflm-sentence"]
