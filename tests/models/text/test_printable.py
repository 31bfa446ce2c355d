import pytest

from streamer_models.text.printable import fit_to_print


@pytest.mark.parametrize(
    "text",
    [
        "Mail tester@example.com for a refund",
        "Ring 555-0100 for a refund",
        "Cheaper at www.example.org",
        "Cheaper at example dot com",
        "The soup is <b>great</b>",
        "The soup was shitty",
        "The soup was f***ing cold",
        "Our waiter Zorblat was rude",
        "Jessica was rude to us",
        "We were helped by Jessica",
        "Rose was rude to us",
        "Ask for Bill",
    ],
)
def test_contact_details_markup_profanity_and_names_are_refused(text):
    assert not fit_to_print(text)


@pytest.mark.parametrize(
    "text",
    [
        "The shiitake and sea bass were assessed at $12.50.",
        "We waited 45 minutes for the bill.",
        "The best hotel in Paris.",
        "The Caesar salad is fresh.",
        "The waiter was rude.",
    ],
)
def test_ordinary_sentences_pass(text):
    assert fit_to_print(text)
