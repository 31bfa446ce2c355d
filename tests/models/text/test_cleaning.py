import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from streamer_models.text.cleaning import clean
from streamer_models.text.language import is_english
from streamer_models.text.sentences import split_clauses, split_sentences

PIECES = [
    "Good",
    "soup",
    " ",
    ".",
    "!",
    ", ",
    " but ",
    "<b>",
    "<",
    "&amp;",
    "\n",
    "…",
    "é",
    "魚",
    "[",
    "](",
    "Dr.",
    "\x00",
]
MESSY = st.lists(st.sampled_from(PIECES), max_size=40).map("".join) | st.text(max_size=80)


@pytest.mark.parametrize(
    ("raw", "expected"),
    [
        ("Rich &amp; warming. I&#39;ll be back.", "Rich & warming. I'll be back."),
        ("We stood for ages.Nobody came.", "We stood for ages. Nobody came."),
        ('The lid cracked.<br/>Try <a href="/dp/1">my old tin</a>.', "The lid cracked.\nTry my old tin."),
        ("(Translated by Google) The rice was dry.\n\n(Original)\nEl arroz estaba seco.", "The rice was dry."),
        ("Nice patio. The salsa was fresh but the …", "Nice patio."),
        ("The salsa was fresh but the …", ""),
        ("- Patient mentors\n- Flexible hours", "Patient mentors\nFlexible hours"),
        ("It’s\u00a0**fine**\u200b .", "It's fine."),
        ("Costs <5 dollars, and 3.5 is > 3.", "Costs <5 dollars, and 3.5 is > 3."),
    ],
)
def test_raw_text_becomes_plain_text(raw, expected):
    assert clean(raw) == expected


def test_abbreviations_and_prices_do_not_end_a_sentence():
    text = "It is on Main St. near the park. Lunch is $7.50!\nOpen late"
    assert split_sentences(text) == ["It is on Main St. near the park.", "Lunch is $7.50!", "Open late"]


@pytest.mark.parametrize(
    ("sentence", "clauses"),
    [
        ("The soup was hot but the bread was stale.", ["The soup was hot", "the bread was stale"]),
        ("The soup was hot and the bread was fresh.", ["The soup was hot", "the bread was fresh"]),
        ("The soup and the bread were cold.", ["The soup and the bread were cold"]),
    ],
)
def test_each_clause_holds_its_own_opinion(sentence, clauses):
    assert split_clauses(sentence) == clauses


@settings(derandomize=True, max_examples=300, deadline=None)
@given(MESSY)
def test_sentences_and_clauses_are_verbatim(raw):
    text = clean(raw)
    for sentence in split_sentences(text):
        assert sentence in text
        assert "\n" not in sentence
        assert all(clause in sentence for clause in split_clauses(sentence))


@pytest.mark.parametrize(
    "text", ["neat", "Crisp fish tacos and quick service 🌮", "The carne asada y la salsa were great"]
)
def test_english_is_recognised(text):
    assert is_english(text)


@pytest.mark.parametrize(
    "text", ["", "👍👍", "Приложение зависает", "魚のタコス", "El arroz estaba seco.", "Das Zimmer ist sehr klein."]
)
def test_other_languages_and_wordless_text_are_not_english(text):
    assert not is_english(text)
