import json
import subprocess
import sys
from itertools import product

from streamer_models.autoencoder.folder import load_model

REVIEWS = [
    f"The {topic} is {quality} and the staff is friendly."
    for topic, quality in product(
        ["soup", "room", "pool", "patio", "coffee", "bread"], ["great", "lovely", "good", "nice"]
    )
]


def streamer(*arguments):
    return subprocess.run([sys.executable, "-m", "streamer", *map(str, arguments)], capture_output=True, text=True)


def write_lines(path, rows):
    path.write_text("".join(json.dumps(row) + "\n" for row in rows))
    return path


def test_train_autoencoder_fine_tunes_the_bundled_model(tmp_path):
    file = write_lines(tmp_path / "reviews.jsonl", [{"entity_id": "e", "text": text} for text in REVIEWS])
    done = streamer("train", "autoencoder", file, "--out", tmp_path / "model", "--steps", 4, "--batch", 8)
    assert done.returncode == 0, done.stderr
    report = json.loads(done.stdout)
    assert report["perplexity_after"] < report["perplexity_before"]
    assert "step 4 of 4" in done.stderr
    assert load_model(str(tmp_path / "model")).digest() != load_model().digest()


def test_evaluate_summaries_scores_each_method_with_examples(tmp_path):
    entity = {
        "entity_id": 7,
        "reviews": [{"text": text} for text in REVIEWS[:8]],
        "summaries": ["The staff is friendly."],
    }
    done = streamer("evaluate", "summaries", write_lines(tmp_path / "gold.jsonl", [entity]))
    reports = [json.loads(line) for line in done.stdout.splitlines()]
    assert [report["method"] for report in reports] == ["coop", "coop-exact", "average", "kmeans", "refresh"]
    assert all(0 < report["rouge_1"] < 100 and "friendly" in report["examples"][0]["text"] for report in reports)


def test_evaluate_summaries_names_the_line_that_lacks_a_field(tmp_path):
    done = streamer("evaluate", "summaries", write_lines(tmp_path / "gold.jsonl", [{"entity_id": "e", "reviews": []}]))
    assert done.returncode != 0
    assert "gold.jsonl:1: summaries" in done.stderr
    assert "Traceback" not in done.stderr
