import asyncio
from types import SimpleNamespace
from urllib.parse import quote, urlsplit

import pytest

from streamer.http.catalog import Catalog, Change
from streamer.http.feed import MAX_BEHIND, Subscription
from streamer.http.openapi import openapi
from streamer.http.server import serve_page
from streamer.settings import Settings, SettingsError
from streamer_agents.database import StateError
from streamer_agents.events import Removal
from tests.streamer.http.client import get, next_event, request
from tests.streamer.samples import summary


@pytest.fixture
def health():
    return SimpleNamespace(live=True, ready=True, metrics=lambda: b"streamer_ready 1\n")


@pytest.fixture
def page(health):
    with serve_page(Settings(http_port=0), health) as served:
        yield served


@pytest.mark.parametrize("entity", ["luigis", "velmor/4x/2015", "café {1}?#%2F+"])
def test_an_entity_is_served_until_it_is_removed_and_a_stale_revision_cannot_bring_it_back(page, entity):
    path = f"/v1/summaries/{quote(entity, '')}"
    page.show(summary(entity, 5), summary(entity, 4, "Stale."))
    assert get(page.url, path) == (200, summary(entity, 5).model_dump(mode="json"))
    page.show(Removal(entity_id=entity, revision=6))
    page.show(summary(entity, 5))
    assert get(page.url, path) == (404, {"error": "no such entity has a summary"})


def test_pages_give_each_entity_once_in_order(page):
    entities = sorted(["a", "a b", "ab", "b", "ba", "bb", "é"])
    page.show(*map(summary, reversed(entities)))
    for prefix in "", "b":
        found, after = [], ""
        while after is not None:
            listed = get(page.url, f"/v1/summaries?limit=2&prefix={prefix}&after={quote(after)}")[1]
            found, after = found + [each["entity_id"] for each in listed["summaries"]], listed["next"]
        assert found == [entity for entity in entities if entity.startswith(prefix)]


@pytest.mark.parametrize("limit", ["0", "201", "ten", "9" * 5000])
def test_a_bad_limit_is_explained(page, limit):
    assert get(page.url, f"/v1/summaries?limit={limit}") == (400, {"error": "limit must be a number from 1 to 200"})


def test_the_feed_of_an_entity_starts_with_its_summary_and_follows_it(page):
    page.show(summary("a"))
    with request(page.url, "/v1/events?entity_id=a") as feed:
        assert next_event(feed) == ("summary", summary("a").model_dump(mode="json"))
        page.show(summary("b"), summary("a", 2, "One\n\nevent: two"))
        assert next_event(feed)[1]["text"] == "One\n\nevent: two"
        page.show(Removal(entity_id="a", revision=3))
        assert next_event(feed) == ("removal", {"entity_id": "a", "revision": 3, "deleted": True})


def test_a_slow_reader_gets_only_the_newest_and_one_far_behind_is_ended():
    subscription = Subscription(())
    subscription.offer([Change("a", False, b"%d" % number) for number in range(2 * MAX_BEHIND)])
    assert asyncio.run(subscription.take(1)) == [Change("a", False, b"%d" % (2 * MAX_BEHIND - 1))]
    subscription.offer([Change(str(number), False, b"") for number in range(MAX_BEHIND + 1)])
    assert subscription.ended


def test_probes_report_health(page, health):
    health.ready = False
    assert [get(page.url, path)[0] for path in ("/healthz", "/readyz")] == [200, 503]
    assert get(page.url, "/metrics") == (200, b"streamer_ready 1\n")


def test_every_described_path_is_served_and_none_can_be_written(page):
    page.show(summary("a"))
    for path in get(page.url, "/openapi.json")[1]["paths"]:
        for method, status in ("GET", 200), ("POST", 405):
            with request(page.url, path.format(entity_id="a"), method) as response:
                assert response.status == status
    assert get(page.url, "/table/")[0] == 404


def test_without_a_token_only_loopback_names_are_answered(page):
    hosts = ["localhost:1", "[::1]:1", "127.0.0.1", "reviews.example", "127.0.0.1.example:1"]
    assert [get(page.url, "/v1/summaries", Host=host)[0] for host in hosts] == [200, 200, 200, 403, 403]


def test_another_address_is_refused_without_a_token():
    with pytest.raises(SettingsError, match="set STREAMER_HTTP_TOKEN"), serve_page(Settings(http_host="0.0.0.0")):
        pass


def test_a_token_guards_all_that_the_description_says_it_does(health):
    with serve_page(Settings.of(http_port=0, http_token="sesame"), health) as page:
        page.show(summary("a"))
        for path, described in openapi()["paths"].items():
            refused = 401 if "401" in described["get"]["responses"] else 200
            for token, status in ("", refused), ("Bearer sesam\xe9", refused), ("Bearer sesame", 200):
                with request(page.url, path.format(entity_id="a"), Authorization=token) as response:
                    assert response.status == status


def test_workers_on_one_host_find_a_port_each_and_a_taken_port_is_named(page, monkeypatch):
    taken = urlsplit(page.url).port
    monkeypatch.setattr("streamer.http.server._PORTS", [taken, 0])
    with serve_page(Settings()) as other:
        assert other.url != page.url
    with pytest.raises(SettingsError, match=f"port {taken} .* --http-port"), serve_page(Settings(http_port=taken)):
        pass


def test_an_erased_summary_leaves_the_disk_and_the_copy_ends_with_the_run(tmp_path):
    def on_disk():
        return any(b"Zq8Xv3Kw" in path.read_bytes() for path in (tmp_path / "served").iterdir())

    catalog = Catalog(tmp_path / "served", 30, lambda changes: None)
    catalog.apply([summary(text="Zq8Xv3Kw"), summary("other")])
    with pytest.raises(StateError):
        Catalog(tmp_path / "served", 30, lambda changes: None)
    catalog.apply([Removal(entity_id="luigis", revision=2)])
    assert on_disk()
    catalog._erasure_days = 0
    catalog.apply([])
    assert not on_disk()
    assert catalog.get("other")
    catalog.close()
    assert not list(tmp_path.iterdir())
