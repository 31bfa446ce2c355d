import pytest

from streamer_models.features import Tagger


@pytest.fixture(scope="module")
def tagger():
    return Tagger()


@pytest.mark.parametrize(
    ("text", "domain", "alert"),
    [
        ("Lovely staff and a great view. Sadly we woke up with bed bug bites.", "hotel", "bed bugs"),
        ("I could not sleep because of the bedbugs.", "hotel", "bed bugs"),
        ("Do not stay here, bed bugs!", "hotel", "bed bugs"),
        ("My laptop was stolen from the room.", "hotel", "theft"),
        ("Someone stole my wallet.", "hotel", "theft"),
        ("I slipped on the wet stairs and broke my wrist.", "hotel", "injury"),
        ("I will never return, got food poisoning.", "restaurant", "food safety"),
        ("We both got sick after eating the oysters.", "restaurant", "food safety"),
        ("I was vomiting all night.", "restaurant", "food safety"),
        ("A rat ran across the floor.", "restaurant", "pests"),
        ("The charger caught fire on the second day.", "product", "fire"),
        ("The blade came loose and cut my finger.", "product", "injury"),
        ("My account was hacked twice.", "app", "account security"),
        ("Bullying is common on the night shift.", "employer", "harassment"),
        ("The sandwich gave me food poisoning.", None, "food safety"),
    ],
)
def test_a_serious_report_raises_its_alert(tagger, text, domain, alert):
    assert tagger.tag([text], [domain])[0].alerts == (alert,)


@pytest.mark.parametrize(
    "text",
    [
        "No bed bugs.",
        "We didn't see any bed bugs.",
        "No mice, ants, or cockroaches.",
        "The room was bed bug free.",
        "I was worried about bed bugs after the reviews.",
        "I always check the mattress for bed bugs.",
        "Did they ever get rid of the bed bugs?",
        "The cheesecake is to die for.",
        "The wings are fire, and my mouth caught fire.",
        "The dessert stole the show, and the price is a steal.",
        "I got sick of waiting.",
        "I have never had food poisoning here.",
        "Our previous hotel had cockroaches.",
        "My old dryer caught fire, so I bought this one.",
        "Nothing was stolen.",
        "If you leave it outside it might get stolen.",
    ],
)
def test_denials_fears_and_figures_of_speech_raise_none(tagger, text):
    assert tagger.tag([text], [None])[0].alerts == ()


@pytest.mark.parametrize(
    ("sentence", "alerts", "denies"),
    [
        ("The rooms are spotless.", ["bed bugs"], True),
        ("The staff is friendly, and the rooms are very clean.", ["theft", "bed bugs"], True),
        ("There are no bed bugs.", ["bed bugs"], True),
        ("The area feels safe.", ["theft"], True),
        ("The rooms are not clean.", ["bed bugs"], False),
        ("One reviewer found bed bugs.", ["bed bugs"], False),
        ("The rooms are spotless.", ["fire"], False),
        ("The rooms are spotless.", ["an alert of no pack"], False),
        ("The rooms are spotless.", [], False),
    ],
)
def test_a_sentence_that_contradicts_a_raised_alert_is_caught(tagger, sentence, alerts, denies):
    assert tagger.veto(alerts)(sentence) is denies
