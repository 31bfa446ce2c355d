from datetime import UTC, datetime
from functools import reduce
from itertools import permutations

import pytest

from streamer.mapping import Mapper, Row
from streamer.settings import Settings, SettingsError
from streamer_agents.events import BadEventError
from streamer_agents.records import merge, stamped

ROW = {"id": 1, "sku": "p1", "body": "Sturdy."}


def mapped(changes, **settings):
    return Mapper(Settings.of(**settings)).event(Row(ROW | changes))


def test_nested_and_joined_fields_are_read():
    row = {"shop": {"region": "eu", "no": 7}, "said": {"pros": ["Light"], "cons": "- Pay\n- None"}}
    event = mapped(row, map={"entity_id": "shop.region+shop.no", "text": "said.pros+said.cons"})
    assert (event.entity_id, event.text) == ("eu/7", "Pros: Light\nCons: Pay")


def test_a_composite_entity_with_a_part_missing_is_not_merged_with_others():
    with pytest.raises(BadEventError, match=r"a part of sku\+size is empty"):
        mapped({"size": ""}, map="entity_id=sku+size")


def test_a_reviews_own_rating_is_preferred_to_its_entitys_and_an_empty_source_switches_a_field_off():
    assert mapped({"rating": 4.2, "review_rating": 1}).rating == 1
    assert mapped({"score": 87}, map="rating=").rating is None


@pytest.mark.parametrize(
    ("written", "scale", "rating"),
    [
        ("4.0 out of 5 stars", "1-5", 4),
        ("Rated 4,5 out of 5", "1-5", 4.5),
        ("★★★☆☆", "1-5", 3),
        ("FOUR", "1-5", 4),
        ("４/５", "1-5", 4),
        ("n/a", "1-5", None),
        (float("nan"), "1-5", None),
        ("10/10", "1-10", 5),
        (1, "1-10", 1),
        (50, "0-100", 3),
        (0, "0-1", 1),
    ],
)
def test_ratings_become_one_to_five(written, scale, rating):
    assert mapped({"stars": written}, scale=scale).rating == rating


@pytest.mark.parametrize("written", ["4/10", 6, 0, True, "about 4", float("inf"), 10**400, [4]])
def test_a_rating_that_is_unclear_is_rejected(written):
    with pytest.raises(BadEventError, match=r"^rating \(from stars\)"):
        mapped({"stars": written})


@pytest.mark.parametrize(
    "written",
    [
        *["2024-01-31", " 01/31/2024", "31.01.2024", "31 January 2024", "01 31, 2024", "2024/01/31", "20240131"],
        *["Reviewed in the United States on January 31, 2024", "2024-01-31 05:30:00+0530", "Jan 30, 2024 7:00 PM EST"],
        *[1706659200, "1706659200000", 1706659200 * 10**6, 1706659200 * 10**9, 45322, 19753],
    ],
)
def test_dates_are_read_as_they_are_written(written):
    assert mapped({"date": written}).posted_at == datetime(2024, 1, 31, tzinfo=UTC)


def test_a_date_is_never_guessed():
    assert mapped({"date": "3 weeks ago"}).posted_at is None
    assert mapped({"date": "01/02/2024"}, date_order="day-first").posted_at.month == 2
    for written, cause in ("01/02/2024", "--date-order"), ("January 31", "not a date"), ("secret", "not a date: write"):
        with pytest.raises(BadEventError, match=cause):
            mapped({"date": written})


def test_ids_that_became_floats_are_whole_again():
    assert {mapped({"sku": written}).entity_id for written in (2015, 2015.0, "2015.0")} == {"2015"}


def test_an_id_that_a_spreadsheet_rounded_is_rejected():
    with pytest.raises(BadEventError, match="export ids as text"):
        mapped({"id": "1.23457E+11"})


@pytest.mark.parametrize(("written", "deleted"), [("false", False), ("T", True), (None, False), ("2024-01-02", True)])
def test_a_soft_deletion_is_a_flag_or_a_date(written, deleted):
    assert stamped(mapped({"deleted_at": written}), 1).deleted == deleted


@pytest.mark.parametrize("dates", [{}, {"created_at": "2024-01-02"}, {"updated_at": "2024-01-03"}])
@pytest.mark.parametrize("statuses", [["pending", "Approved"], ["approved", "spam"], ["approved", None, "published"]])
def test_the_last_moderation_status_decides_although_no_date_changes(dates, statuses):
    events = [mapped(dates | {"state": status}, map="status=state") for status in statuses]
    records = [stamped(event, 1_750_000_000_000_000 + at) for at, event in enumerate(events)]
    assert {reduce(merge, order).deleted for order in permutations(records)} == {statuses[-1] == "spam"}


def test_a_misspelt_status_field_hides_nothing():
    with pytest.raises(BadEventError, match="there is no field sate"):
        mapped({"state": "approved"}, map="status=sate")


def test_a_flag_adds_to_the_files_mapping(tmp_path, monkeypatch):
    (tmp_path / "a.toml").write_text('visible = ["ok", 1]\n[map]\nentity_id = 1\ntext = ["pros", "cons"]\n')
    monkeypatch.setenv("STREAMER_MAP", "rating=a;title=b")
    settings = Settings.load(tmp_path / "a.toml", map=("title=c",))
    assert settings.map == {"entity_id": "1", "text": "pros+cons", "rating": "a", "title": "c"}
    assert settings.visible == "ok,1"


@pytest.mark.parametrize(
    ("values", "message"),
    [
        ({"map": "txet=body"}, "setting map: unknown field txet: did you mean text?"),
        ({"map": "body"}, "setting map: write each as FIELD=COLUMN, such as text=body"),
        ({"scale": 10}, "setting scale: write the lowest and the highest rating, such as 1-10 or 0-100"),
        ({"sasl_pasword": "hunter2"}, "unknown setting sasl_pasword: did you mean sasl_password?"),
    ],
)
def test_a_misspelt_setting_gives_one_line_with_the_fix(values, message):
    with pytest.raises(SettingsError) as raised:
        Settings.of(**values)
    assert str(raised.value) == message
