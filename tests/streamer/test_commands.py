import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from streamer import BadEventError, Deletion, Removal, StreamerError, Summarizer
from streamer.settings import Settings
from tests.streams import SAMPLE, review


def run(*arguments, input="", **environment):
    command = [sys.executable, "-m", "streamer", *map(str, arguments)]
    return subprocess.run(command, input=input, capture_output=True, text=True, env=os.environ | environment)


def results(done):
    assert done.returncode == 0, done.stderr
    return [json.loads(line) for line in done.stdout.splitlines()]


def lines(*events):
    return "".join(json.dumps(event) + "\n" for event in events)


def last(updates):
    return {update["entity_id"]: update | {"revision": 0} for update in updates}


@pytest.fixture(scope="module")
def demo():
    return results(run("demo", PATH=""))


def test_the_demo_needs_no_java_and_shows_opinion_turning(demo):
    first, *_, final = (update for update in demo if update["entity_id"] == "luigis-trattoria")
    assert first["rating"]["mean"] > 4.5 > 3 > final["rating"]["mean"]
    assert "slow" not in first["text"]
    assert "slow" in final["text"]


def test_summarize_gives_what_the_demo_ends_with(demo):
    assert last(results(run("summarize", "-", input=lines(*SAMPLE)))) == last(demo)


def test_the_demo_through_kafka_gives_the_same(java, demo):
    assert last(results(run("demo", "--kafka"))) == last(demo)


def test_the_broker_says_plainly_that_it_needs_java():
    done = run("broker", PATH="", JAVA_HOME="")
    assert done.returncode == 1
    assert "needs Java 17" in done.stderr


def test_run_answers_while_its_input_is_open_and_keeps_its_state(tmp_path):
    command = [sys.executable, "-m", "streamer", "run", "-", "--state", tmp_path, "--debounce", "0"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:
        process.stdin.write(lines(review("cafe", "secret", "The zucchiniquartz is good.")))
        process.stdin.flush()
        assert json.loads(process.stdout.readline())["review_count"] == 1
        process.kill()

    done = run("run", "-", "--state", tmp_path, input=lines(review("cafe", 2), review("cafe", 3, rating=9)))
    assert results(done)[-1]["review_count"] == 2
    assert "rating" in done.stderr

    assert run("erase", "--state", tmp_path, "--entity", "cafe", "--review", "secret", "--yes").returncode == 0
    assert not any(b"zucchini" in path.read_bytes() for path in tmp_path.iterdir())
    assert results(run("run", "-", "--state", tmp_path))[-1]["review_count"] == 1


def test_a_corrupt_model_gives_one_line(tmp_path):
    import streamer_models

    (weights,) = (path for path in Path(streamer_models.__file__).parent.rglob("tokenizer.model"))
    shutil.copytree(weights.parent, tmp_path / "model")
    for path in (tmp_path / "model").glob("*.safetensors"):
        path.write_bytes(path.read_bytes()[:1000])
    done = run("worker", "--model", tmp_path / "model", "--state", tmp_path / "state")
    (line,) = done.stderr.splitlines()
    assert done.returncode == 1
    assert str(tmp_path / "model") in line


@pytest.mark.parametrize(
    ("flags", "environment", "fix"),
    [(["--brokr", "x"], {}, "--broker"), ([], {"STREAMER_BROKR": "x"}, "STREAMER_BROKER")],
)
def test_a_misspelt_setting_gives_one_line_with_the_fix(flags, environment, fix):
    done = run("status", *flags, **environment)
    (line,) = done.stderr.splitlines()
    assert done.returncode
    assert fix in line


def test_help_and_the_light_commands_do_not_import_torch():
    script = "import sys; from streamer.cli import streamer; streamer(['--help'], standalone_mode=False)"
    done = subprocess.run([sys.executable, "-c", f"{script}; sys.exit('torch' in sys.modules)"], capture_output=True)
    assert done.returncode == 0
    assert b"watch" in done.stdout


def test_flags_outrank_variables_which_outrank_the_file(tmp_path, monkeypatch):
    (tmp_path / "s.toml").write_text('words = 20\nmin-reviews = 20\nmethod = "average"')
    monkeypatch.setenv("STREAMER_WORDS", "30")
    monkeypatch.setenv("STREAMER_MIN_REVIEWS", "30")
    monkeypatch.setenv("STREAMER_SERVICE_HOST", "set by Kubernetes")
    settings = Settings.load(tmp_path / "s.toml", words=40)
    assert (settings.words, settings.min_reviews, settings.method) == (40, 30, "average")


@pytest.fixture(scope="module")
def summarizer():
    return Summarizer()


def test_the_api_summarises_bare_texts(summarizer):
    (summary,) = summarizer.summarize(row["text"] for row in SAMPLE[:6])
    assert (summary.status, summary.review_count) == ("ready", 6)


def test_the_api_names_a_bad_review(summarizer):
    with pytest.raises(BadEventError, match="review 1: rating"):
        summarizer.summarize(["Good.", {"text": "Bad.", "rating": -1}])
    with pytest.raises(StreamerError, match="state="):
        summarizer.process([review("cafe", 1)])


def test_the_api_keeps_state_and_applies_all_events_or_none(tmp_path):
    with Summarizer(state=tmp_path) as summarizer:
        assert [update.review_count for update in summarizer.process([review("cafe", 1)])] == [1]
        with pytest.raises(BadEventError):
            summarizer.process([review("cafe", 2), {"entity_id": "cafe"}])
    with Summarizer(state=tmp_path) as summarizer:
        (update,) = summarizer.process([Deletion(review_id="1")])
    assert isinstance(update, Removal)
