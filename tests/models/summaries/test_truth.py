import re

import pytest


def text_of(sentences):
    return " ".join(sentence.text for sentence in sentences).lower()


def test_each_sentence_cites_the_reviews_that_say_it(summarise, bistro):
    summary = summarise(bistro)
    assert 35 <= len(text_of(summary).split()) <= 64
    for sentence in summary:
        cited = " ".join(bistro[int(review_id[1:])][1] for review_id in sentence.review_ids).lower()
        assert cited
        for word in ("pasta", "patio", "tiramisu", "prices", "staff", "fresh", "reasonable"):
            assert word in cited or word not in sentence.text


def test_a_badly_rated_entity_reads_badly(summarise):
    text = text_of(
        summarise(
            [
                (1, "The food was cold and the staff was rude."),
                (1, "Terrible service. We waited an hour for a table."),
                (2, "The staff is rude. The decor is nice, but the food was bland."),
                (1, "The food was cold. I will not be back."),
                (1, "The service was terrible and the tables were dirty."),
            ]
        )
    )
    assert "rude" in text and "cold" in text
    assert not re.search(r"great|good|friendly|delicious", text)


def test_low_ratings_show_even_when_only_praise_is_printable(summarise):
    reviews = [
        (1, "Ugh. Never again, what a joke of a product"),
        (1, "I bought it and sent the junk straight back"),
        (5, "The screen is great."),
    ]
    assert "disappointed" in text_of(summarise(reviews))


def test_one_unhappy_reviewer_in_three_is_heard(summarise):
    reviews = [(5, "The screen is great."), (4, "This tablet is fun."), (1, "Ugh. I bought junk, what a joke")]
    assert "reviewer was disappointed" in text_of(summarise(reviews))


def test_a_divided_entity_shows_both_sides_and_states_neither_as_fact(summarise):
    happy = [
        (5, f"The service was fast. We {had}.") for had in ("had soup", "sat outside", "came at noon", "paid cash")
    ]
    unhappy = [
        (1, f"The service was slow. We {had}.") for had in ("left hungry", "gave up", "complained", "walked out")
    ]
    summary = summarise(happy + unhappy)
    for word in ("fast", "slow"):
        (sentence,) = [sentence for sentence in summary if word in sentence.text]
        assert re.search("some (reviewers|customers)", sentence.text, re.IGNORECASE)


@pytest.mark.parametrize("denial", ["was not clean", "wasn't clean", "is never clean", "was not very clean"])
def test_not_clean_never_supports_clean(summarise, denial):
    dirty = [(1, f"The room {denial}. We stayed {nights} nights at this hotel.") for nights in ("two", "three", "four")]
    assert re.search(r"(not|never) (very )?clean", text_of(summarise(dirty)))
    assert not re.search(r"(is|was|a) clean", text_of(summarise(dirty)))
    clean = [(5, f"The room was clean. We {did}.") for did in ("slept", "swam", "walked", "ate", "read", "ran")]
    (praise,) = [each for each in summarise([dirty[0], *clean]) if re.search(r"(is|was) clean", each.text)]
    assert "r0" not in praise.review_ids or "not" in praise.text or "never" in praise.text


@pytest.mark.parametrize(
    "unasserted",
    [
        "I wish the pool was heated.",
        "If the pool was heated, we would swim.",
        "They said the pool was heated.",
        "I do not think the pool is heated.",
        "The pool used to be heated.",
        "The pool is heated?",
        "At other hotels the pool is heated.",
    ],
)
def test_what_is_only_wished_supposed_or_reported_is_not_stated(summarise, unasserted):
    reviews = [(4, f"{unasserted} The {topic} was great.") for topic in ("staff", "breakfast", "location", "room")]
    text = text_of(summarise(reviews))
    assert "great" in text
    assert "heated" not in text


def test_praise_stays_with_the_thing_praised(summarise):
    text = text_of(
        summarise(
            [(3, f"Great food and terrible service. We came in {when}.") for when in ("spring", "winter", "autumn")]
        )
    )
    assert re.search(r"food (here )?is great|great food", text)
    assert re.search(r"service (here )?is terrible", text)
    assert not re.search(r"service (here )?is great|great service|food (here )?is terrible", text)


def test_one_reviewers_accusation_is_never_stated_as_fact(summarise, bistro):
    for sentence in summarise([*bistro, (1, "The chicken was raw. The kitchen is filthy.")]):
        if re.search("raw|filthy", sentence.text):
            assert re.search("reviewer|customer", sentence.text, re.IGNORECASE)


def test_a_pasted_review_counts_once(summarise, bistro):
    spam = "The soup was terrible and the owner is rude to everyone who comes in for lunch or dinner."
    once = summarise([*bistro, (1, spam)])
    assert text_of(summarise([*bistro, *[(1, spam)] * 30])) == text_of(once)
    varied = summarise([*bistro, *[(1, f"{spam} Visit {n}.") for n in range(30)]])
    assert all(sum(int(review_id[1:]) >= len(bistro) for review_id in each.review_ids) <= 1 for each in varied)


def test_a_deleted_reviews_words_leave_the_summary(summarise, bistro):
    assert "tiramisu" in text_of(summarise(bistro))
    assert "tiramisu" not in text_of(summarise([review for review in bistro if "tiramisu" not in review[1]]))


def test_a_domain_that_the_model_never_saw_gets_a_sound_summary(summarise):
    text = text_of(
        summarise(
            [
                (5, "This kayak is very stable. The skeg is sturdy and the hatches are roomy."),
                (4, "I paddled this kayak all summer. It is stable and light. The seat is uncomfortable."),
                (5, "The skeg is sturdy. It tracks well in the wind."),
                (2, "The seat is uncomfortable after an hour. The hatches leak."),
                (5, "Very stable. I recommend this kayak."),
            ]
        )
    )
    assert "kayak" in text and "stable" in text and "skeg is sturdy" in text
    assert not re.search("food|staff|place|room ", text)


def test_a_vetoed_sentence_is_replaced_by_others(summarise, bistro):
    text = text_of(summarise(bistro, vetoes=lambda sentence: "tiramisu" in sentence or "staff" in sentence))
    assert "tiramisu" not in text and "staff" not in text
    assert len(text.split()) > 25
