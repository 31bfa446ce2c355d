"""What is worth printing of one reviewer's words. The reviews are model-written."""

import re

import pytest

from streamer_models.grounding.judge import judge

PHONE = [(5, "This phone is great. I bought it in May."), (4, "I use this phone for work. The screen is bright.")]


@pytest.fixture(scope="module")
def text(summarise):
    return lambda reviews: " ".join(sentence.text for sentence in summarise(reviews))


@pytest.mark.parametrize(
    ("sound", "odd"),
    [
        ("the staff is friendly", "the staff is tall"),
        ("it is easy to use", "it is easy to purple"),
        ("it has a nice design", "it has nice design"),
        ("it works perfectly", "it works perfect"),
        ("one customer had to return it", "one customer opened the box"),
    ],
)
def test_the_judge_doubts_the_odd_more_than_the_sound(sound, odd):
    better, worse = (min(rulings).doubt for rulings in judge([sound, odd]))
    assert better < 0 and better < worse - 1


def test_a_clause_is_judged_by_what_it_is_said_of():
    ((goods, venue),) = judge(["it is waterproof"])
    assert goods.doubt < 0 < venue.doubt


def test_a_ruling_does_not_depend_on_its_batch():
    clauses = ["the soup is cold", "it has 2 zxq ports, a Foo lid and a $5 strap", "it broke"] * 60
    assert judge(clauses) == [judge([clause])[0] for clause in clauses]


@pytest.mark.parametrize(
    ("said", "printed"),
    [
        ("I drive a lot and get great battery life.", "battery life"),
        ("It is bright and holds a charge well.", "holds a charge well"),
        ("This phone has so much power.", "a lot of power"),
        ("This phone does run fast.", "runs fast"),
        ("This phone is a bargain.", "a bargain"),
        ("This phone is easy to read in the sun.", "easy to read in the sun"),
        ("I get a lot of compliments on this phone.", "gets a lot of compliments on"),
    ],
)
def test_a_sound_remark_is_printed(text, said, printed):
    assert printed in text([*PHONE, (5, said)])


@pytest.mark.parametrize(
    ("said", "slip"),
    [
        ("I am a big fan and have large fingers.", "fan|finger"),
        ("It was a quick fix.", "fix"),
        ("This is a beautiful phone and the fit.", "fit"),
        ("This phone is easy to use and good size.", "and good size"),
        ("This phone works exceptional.", "exceptional"),
        ("This phone is so much cuter than the picture.", "lot of"),
        ("You can play.", "play"),
        ("This phone has never had any kind of problems.", "a bit"),
        ("If you are a Korean, this is a great phone.", "Korean"),
        ("I opened the box on the bus.", "box"),
    ],
)
def test_an_odd_remark_is_left_out(text, said, slip):
    summary = text([*PHONE, (5, said)])
    assert "phone" in summary and not re.search(slip, summary)


def test_a_reviewers_tip_is_offered_and_not_ordered(text, bistro):
    assert "may want to try the lamb" in text([*bistro[:3], (5, "Be sure to try the lamb."), (5, "We had the lamb.")])


def test_a_remark_on_nothing_at_hand_is_left_out(text, bistro):
    assert "virus" not in text([*bistro[:4], (4, "The virus can stay in your body for decades.")])


def test_a_complaint_that_cannot_be_printed_is_named_and_cited(summarise):
    unhappy = (1, "The battery is the worst piece of junk I ever had the bad luck to own.")
    (sentence,) = [each for each in summarise([*PHONE, unhappy]) if "battery" in each.text]
    assert "unhappy with the battery" in sentence.text and "r2" in sentence.review_ids


def test_an_entity_is_called_what_its_reviewers_call_it(text):
    said = text([(5, "The shoe is comfortable."), (5, "Great shoe. I bought two."), (4, "The sole is soft.")])
    assert re.search("[Tt]his (is a [a-z ]+ )?shoe", said) and "product" not in said


def test_a_low_price_is_no_complaint(text, bistro):
    said = text([*bistro[:2], (5, "The prices are very low.")])
    assert "low" in said and not re.search("However|but", said)


def test_a_badly_rated_place_has_no_highlights_and_nothing_to_try(text):
    asides = ("We left early", "I came by bus", "Never again", "What a waste of a night")
    reviews = [(1, f"The service was awful. The fries were good and the tea was great. {each}.") for each in asides]
    assert not re.search("highlights|want to try", text(reviews))
