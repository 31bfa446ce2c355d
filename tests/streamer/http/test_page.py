"""The page, in headless Chromium."""

import os
import shutil
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

from streamer.http.server import serve_page
from streamer.settings import Settings
from streamer_agents.events import Removal
from tests.streamer.samples import summary

expect.set_options(timeout=30_000)

MARKUP = "<script>window.ran = 1</script><img src=x onerror='window.ran = 1'>"


@pytest.fixture(scope="module")
def browser():
    if not (program := shutil.which("chromium") or shutil.which("chromium-browser")):
        pytest.skip("THE PAGE WAS NOT TESTED: install chromium")
    with sync_playwright() as playwright:
        # Chromium's sandbox does not start for root.
        yield playwright.chromium.launch(executable_path=program, chromium_sandbox=os.geteuid() != 0)


@pytest.fixture
def tab(browser):
    # With the content security policy off, it is the page's own code that must keep text inert.
    opened, problems = browser.new_page(bypass_csp=True), []
    opened.on("pageerror", lambda error: problems.append(error))
    opened.on("request", lambda sent: urlsplit(sent.url).hostname == "127.0.0.1" or problems.append(sent.url))
    yield opened
    opened.close()
    assert problems == []


@pytest.fixture
def server():
    with serve_page(Settings(http_port=0)) as served:
        yield served


def test_a_card_shows_the_summary_and_its_evidence_is_a_click_away(browser, server):
    server.show(summary())
    tab, complaints = browser.new_page(), []
    tab.on("console", lambda message: complaints.append(message.text))
    tab.goto(server.url)
    expect(tab.locator("body > header")).to_contain_text("machine-generated")
    expect(tab.locator(".mean")).to_have_text("★ 3.8")
    assert [fill.bounding_box()["height"] > 0 for fill in tab.locator(".fill").all()] == [
        True,
        False,
        False,
        True,
        True,
    ]
    good, bad = (tab.locator(f".bar .{side}").bounding_box()["width"] for side in ("positive", "negative"))
    assert good / bad == pytest.approx(3, rel=0.05)
    expect(tab.locator(".evidence")).to_have_count(0)
    tab.get_by_text("The pasta is fresh.").click()
    expect(tab.locator(".evidence")).to_have_text("Supported by 2 reviews: r1, r2“Such fresh pasta!” r1")
    tab.get_by_role("button", name="Alert: food safety").press("Enter")
    expect(tab.locator(".evidence")).to_have_text("Raised by r3, r4")
    assert complaints == []


def test_entities_appear_change_and_go_without_a_reload(tab, server):
    tab.goto(server.url)
    expect(tab.get_by_text("No summaries yet")).to_be_visible()
    server.show(summary("b"), summary("a"))
    expect(tab.locator("h2")).to_have_text(["a", "b"])
    tab.locator(".feature").first.click()
    server.show(summary("a", 2, "The wait is long.", "We waited an hour."), Removal(entity_id="b", revision=2))
    expect(tab.locator(".text")).to_have_text(["The wait is long."])
    expect(tab.locator("blockquote")).to_contain_text("We waited an hour.")


def test_a_review_that_holds_a_script_stays_text(tab, server):
    quotes = [{"review_id": MARKUP, "text": MARKUP, "sentiment": "negative"}]
    feature = {"name": MARKUP, "mentions": 1, "implicit": 0, "positive": 0, "negative": 1, "quotes": quotes}
    server.show(summary(MARKUP, text=MARKUP, features=[feature]))
    tab.goto(server.url)
    tab.locator(".feature").click()
    for part in "h2", ".sentence", ".feature", "blockquote", "cite":
        expect(tab.locator(part)).to_contain_text(MARKUP)
    assert (tab.locator("main script, main img").count(), tab.evaluate("window.ran")) == (0, None)


def test_many_entities_are_paged_and_can_be_searched(tab, server):
    server.show(*(summary(f"e{number:02}") for number in range(30)))
    tab.goto(server.url)
    expect(tab.locator("article")).to_have_count(24)
    tab.get_by_text("Show more").click()
    expect(tab.locator("article")).to_have_count(30)
    tab.get_by_role("searchbox").fill("e29")
    expect(tab.locator("h2")).to_have_text(["e29"])


def test_the_page_asks_for_the_token_and_catches_up_after_a_restart(tab):
    with serve_page(Settings.of(http_port=0, http_token="sesame")) as server:
        server.show(summary("a"), summary("b"))
        tab.goto(server.url)
        tab.get_by_label("token").fill("sesame")
        tab.get_by_role("button", name="Connect").click()
        expect(tab.locator("h2")).to_have_text(["a", "b"])
    expect(tab.get_by_role("status")).to_have_text("Reconnecting")
    with serve_page(Settings.of(http_port=urlsplit(server.url).port, http_token="sesame")) as server:
        server.show(summary("b"))
        expect(tab.locator("h2")).to_have_text(["b"])
