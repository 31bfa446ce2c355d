"""The cases of forms/README.md, through the whole product."""

import json
import re
from itertools import count
from pathlib import Path

import pytest
from click.testing import CliRunner

from streamer import wire
from streamer.commands import summarize as command
from streamer.files import FileError, read_events
from streamer.files.lines import kafka_record
from streamer.settings import Settings
from streamer_agents.events import BadEventError
from streamer_agents.records import merge, stamped

FORMS = Path(__file__).parent / "forms"
AVRO_SCHEMA = re.search(r"```json\n(.*)\n```", (FORMS / "README.md").read_text())[1]

# The file, the mapping that its README gives, and each entity's count and mean.
CASES = {
    "yelp-headerless.csv": (
        "entity_id=1 review_id=10 rating=11 posted_at=12 text=13",
        {"copper-ladle-eastwick": (3, 3.67), "plum-oven-norvale": (1, 3)},
    ),
    "yelp-nested.json": ("entity_id=RestaurantInfo.RestaurantID text=Content rating=Overall", {"biz_moth01": (4, 3.5)}),
    "amazon-mcauley.json": (
        "entity_id=asin text=reviewText rating=overall title=summary posted_at=unixReviewTime",
        {"B0TEST0001": (4, 4), "0012345678": (1, 3)},
    ),
    "amazon-scraped-bom.csv": ("entity_id=asin.original text=comment posted_at=review_data", {"B0TEST0201": (4, 3.75)}),
    "google-maps.jsonl": ("entity_id=place_id text=review", {"ChIJtestHarbourTaco": (6, 3.83)}),
    "tripadvisor-id-clash.jsonl": (
        "entity_id=restaurant_id text=comment posted_at=date_of_review",
        {"-1": (3, 4), "-10": (2, 1.5)},
    ),
    "glassdoor.csv": (
        "entity_id=company text=pros+cons+advice_to_management rating=score_overall",
        {"Quillworks": (3, 3.67), "Brindle Freight": (1, 3)},
    ),
    "google-play.csv": ("entity_id=brand text=content rating=score posted_at=at", {"stridely": (6, 3)}),
    "edmunds.csv": (
        "entity_id=Company+Model+Year",
        {"velmor/4x/2015": (3, 4), "velmor/4x/2016": (1, 1), "ostrel/4x/2015": (1, 4)},
    ),
    "debezium-records.jsonl": (
        "review_id=after.id entity_id=product_id text=body posted_at=created_at",
        {"42": (3, 4)},
    ),
    "debezium-flattened.jsonl": ("", {"tent-2p": (3, 4.5)}),
    "confluent-avro-records.jsonl": ("", {"pump-9": (3, 4.33)}),
}


@pytest.fixture
def summarize(models, monkeypatch, tmp_path):
    monkeypatch.setattr(command, "load_models", lambda settings: models)
    (tmp_path / "review.avsc").write_text(AVRO_SCHEMA)

    def run(name, *flags, mapping=""):
        flags = [*flags, *(f"--map={pair}" for pair in mapping.split()), f"--avro-schema={tmp_path}/review.avsc"]
        result = CliRunner().invoke(command.summarize, [str(FORMS / name), *flags], catch_exceptions=False)
        assert "Rejected" not in result.stderr
        return {summary["entity_id"]: summary for summary in map(json.loads, result.stdout.splitlines())}

    return run


def figures(summaries):
    return {entity: (each["review_count"], round(each["rating"]["mean"], 2)) for entity, each in summaries.items()}


def test_every_form_is_a_case():
    assert {path.name for path in FORMS.iterdir()} - {"README.md", ".gitattributes"} == CASES.keys()


@pytest.mark.parametrize("name", CASES)
def test_a_form_gives_its_result_with_its_mapping(summarize, name):
    mapping, expected = CASES[name]
    assert figures(summarize(name, mapping=mapping)) == expected


@pytest.mark.parametrize("name", sorted(CASES.keys() - {"yelp-headerless.csv"}))
def test_well_known_names_need_no_mapping(summarize, name):
    assert figures(summarize(name)) == CASES[name][1]


def test_a_file_with_no_header_is_refused_with_the_remedy(summarize):
    with pytest.raises(FileError, match=r"no header.*--map entity_id=COLUMN.*by number"):
        summarize("yelp-headerless.csv")


@pytest.mark.parametrize(
    ("name", "never"),
    [
        ("google-maps.jsonl", ["Translated", "Original", "arroz", "but the"]),
        ("google-play.csv", ["sorry", "example.com", "555"]),
        ("amazon-mcauley.json", ["href", "Five Stars"]),
    ],
)
def test_wrappers_replies_and_contact_details_are_not_published(summarize, name, never):
    published = json.dumps(summarize(name))
    assert '"text": "' in published
    assert [words for words in never if words in published] == []


def test_pay_under_cons_is_negative_and_na_is_not_text(summarize):
    features = summarize("glassdoor.csv", "--domain=employer")["Quillworks"]["features"]
    assert [(each["positive"], each["negative"]) for each in features if "pay" in each["name"]] == [(0, 1)]
    texts = [event.text for _, event in read_events([FORMS / "glassdoor.csv"], Settings(), ids_optional=True)]
    assert texts[1] == "Pros: Thoughtful colleagues and real training"


def test_a_change_that_leaves_the_text_out_keeps_it(summarize):
    quotes = [quote for each in summarize("debezium-records.jsonl")["42"]["features"] for quote in each["quotes"]]
    assert "3" not in {quote["review_id"] for quote in quotes}
    events = [event for _, event in read_events([FORMS / "debezium-records.jsonl"], Settings())]
    clock = count(1)
    merged = merge(*(stamped(event, next(clock)) for event in events if event.review_id == "2"))
    assert (merged.text, merged.rating) == ("The handle gets hot.", 3)


def test_avro_with_no_schema_gives_four_causes_that_name_the_format():
    decode, causes = wire.decoder(Settings()), []
    for line in (FORMS / "confluent-avro-records.jsonl").read_text().splitlines():
        try:
            decode(*kafka_record(json.loads(line)))
        except BadEventError as error:
            causes.append(str(error))
    assert len(causes) == 4
    assert all("Avro" in cause and "--registry" in cause for cause in causes)


def test_a_dry_run_shows_the_mapping_and_the_rejected_rows(tmp_path):
    path = tmp_path / "shop.csv"
    path.write_text("sku,Stars,Body,email\np1,5,Sturdy.,a@example.com\np1,lots,Flimsy.,b@example.com\n")
    result = CliRunner().invoke(command.summarize, [str(path), "--dry-run"], catch_exceptions=False)
    shown = json.loads(result.stdout)
    assert shown["map"] == {"entity_id": "sku", "text": "Body", "rating": "Stars"}
    assert (shown["unused"], shown["reviews"], shown["rejected"]) == (["email"], 1, 1)
    assert result.stderr.startswith(f"{path}:3: rating (from Stars): must be a number")
