"""What a summary says beyond "the X is Y", and slips that it once made. The reviews are model-written."""

import re

import pytest

from streamer_models.grounding.agreement import in_number
from streamer_models.grounding.reading import read

VISITS = ("We came at noon with friends", "Our table was by the window", "I drove from far away", "It rained that day")


@pytest.fixture(scope="module")
def text(summarise):
    return lambda reviews: " ".join(sentence.text for sentence in summarise(reviews))


def each(rating, said, asides=VISITS):
    return [(rating, f"{said} {aside}.") for aside in asides]


def test_a_landmark_that_several_reviewers_name_is_given(text):
    said = text(
        [
            (5, "This hotel is a short walk to Union Square. The staff is kind."),
            (5, "Great location, within walking distance of Union Square. I liked this hotel."),
            (4, "The hotel is not close to Coit Tower. The room was clean."),
            (4, "We were not close to Coit Tower at this hotel, but the bed was comfortable."),
        ]
    )
    assert "within walking distance of Union Square" in said
    assert "Coit" not in said


def test_half_a_landmarks_name_is_not_given(text):
    assert "House" not in text(each(5, "This hotel is great and close to the House of Tides."))


def test_a_restaurant_is_called_by_its_cuisine(text):
    reviews = [
        (5, "This place is great. We came here for Thai food and the waiter was kind."),
        (5, "The staff is friendly. We often eat at this Thai restaurant."),
        (4, "Great place. The curry is delicious and the menu is all Thai."),
    ]
    assert re.search("Thai (restaurant|food)", text(reviews))


def test_what_a_reviewer_loves_counts_as_praise_of_it(summarise, bistro):
    reviews = [(5, "I love the gnocchi."), (5, "The gnocchi is great."), *bistro[:2]]
    (sentence,) = [sentence for sentence in summarise(reviews) if "gnocchi" in sentence.text]
    assert {"r0", "r1"} <= set(sentence.review_ids)


def test_a_fault_is_given_as_its_reviewers(text):
    said = text([(1, "I bought this kettle in May. The handle broke."), (1, "This kettle is loud."), (2, "Ugh, junk")])
    assert re.search("(customer|reviewer|another)[^.]* the handle broke", said)


def test_my_becomes_your(text):
    reviews = each(5, "This hat keeps the sun off my face.", ("I bought two", "It came on time", "Mum has one"))
    assert "keeps the sun off your face" in text(reviews)


def test_a_clause_after_but_is_out_of_a_wants_reach(text):
    assert "delicious" in text(each(4, "I wanted the soup but the pasta was delicious."))


def test_a_happy_reviewers_denial_is_no_complaint(text):
    said = text(each(5, "This printer is great. It does not take up a lot of space.", ("I print maps", "We own two")))
    assert not re.search("However|but", said)


def test_the_unhappy_are_heard_though_they_share_some_praise(text):
    unhappy = each(1, "This game is fun. Ugh, the ads, the ads.", ("Uninstalled", "Never again", "No more of it"))
    assert "disappointed" in text([*each(5, "This game is fun."), *unhappy])


def test_her_does_not_make_a_product_a_place(text):
    said = text(
        [
            (5, "These pacifiers are cute. They calm her."),
            (5, "These pacifiers are great for her. The colors are nice."),
            (5, "We gave her these pacifiers. The quality is good."),
        ]
    )
    assert "pacifiers" in said and "place" not in said


def test_a_thing_that_no_reviewer_names_is_a_product(text):
    assert "product" in text(each(5, "It is very cute.", ("A gift for my niece", "We own two", "It made us laugh")))


def test_a_denial_does_not_hide_the_entitys_name(text):
    said = text([(1, "I am not a fan of this dryer."), (1, "This dryer is loud."), (2, "I regret this dryer.")])
    assert "loud" in said and "dryer dryer" not in said


def test_an_employer_is_no_product_and_has_no_customers(text):
    reviews = [
        (5, "The benefits are great and the management is kind."),
        (1, "Poor salary, no career to speak of"),
        (4, "Good benefits. The culture is relaxed and management works with you."),
    ]
    assert not re.search("product|customer", text(reviews))


def test_a_hotel_is_not_praised_for_its_city(text):
    said = text(each(5, "The taxis are cheap and the city is wonderful. The hotel staffs are helpful."))
    assert "helpful" in said
    assert not re.search("taxi|city|staffs", said)


@pytest.mark.parametrize(
    ("rough", "slip"),
    [
        ("The waiter is rude to guest.", "to guest"),
        ("The staff is helpfull.", "helpfull"),
        ("This is a fun place to visit even if you do not eat.", "visit if"),
        ("There are plenty of meat in the tacos.", "are plenty"),
        ("Plenty of meat in the tacos.", "are plenty"),
        ("They have a indoor pool.", "a indoor"),
        ("They have a wonderful seating in the back.", "a wonderful seating"),
        ("This is a lovely spot with a good menu and refreshing.", "and refreshing"),
    ],
)
def test_a_reviewers_slip_is_mended_or_left_out(text, rough, slip):
    assert slip not in text(each(4, f"{rough} The food here is great."))


def test_a_point_is_made_once(text):
    said = text(each(5, "The wines are great. The wine selection is good. The prices are fair and reasonable here."))
    assert said.count("wine") == 1
    assert not ("fair" in said and "reasonable" in said)


@pytest.mark.parametrize(
    ("one", "several"),
    [("fits well", "fit well"), ("always has lids", "always have lids"), ("dries fast", "dry fast"), ("can fold",) * 2],
)
def test_a_predicate_changes_its_number(one, several):
    assert (in_number(one, plural=True), in_number(several, plural=False)) == (several, one)


def test_a_sentence_names_its_topic_though_the_one_before_did(text):
    reviews = [
        (5, "The pasta is fresh. The service was excellent."),
        (5, "The pasta was fresh when we came for lunch."),
        (1, "The service was horrible. I left."),
    ]
    assert "found the service horrible" in text(reviews)


@pytest.mark.parametrize(
    ("rough", "slip"),
    [
        ("This laptop is very easy to add memory.", "memory"),
        ("This laptop runs very smooth.", "smooth"),
        ("It will not charge it.", "charge"),
        ("This laptop is more noisy in the tablet mode.", "noisy"),
        ("The light of screen is good.", "of screen"),
        ("This laptop is too bad about the logo.", "logo"),
        ("This laptop died after 20 month of use.", "20 month"),
        ("This laptop cut off after a week and received a refund.", "refund"),
        ("This laptop works very well and a great size.", "and a great size"),
    ],
)
def test_a_products_garbled_remark_is_left_out(text, rough, slip):
    said = text([(3, rough), (5, "This laptop is great. I bought it in May."), (4, "The keyboard is good.")])
    assert "laptop" in said and slip not in said


@pytest.mark.parametrize(
    ("said", "opinion"),
    [
        ("Best ice cream in town.", "the ice cream is great"),
        ("Worst service I have ever had.", "the service is terrible"),
        ("Staff very friendly.", "the staff is very friendly"),
        ("Tiny rooms.", "the rooms are tiny"),
        ("I am very happy with the fit.", "the fit is good"),
        ("The bed was so comfortable we slept until noon.", "the bed is very comfortable"),
        ("Works great.", None),
        ("The candle smells really nice.", None),
        ("Not the best pizza in town.", None),
        ("I am not happy with the fit.", None),
    ],
)
def test_an_opinion_is_read_in_its_everyday_forms(said, opinion):
    found = [each.wording for each in read(said).opinions if each.stated and each.topic.key]
    assert found == [opinion] * bool(opinion)


def test_one_subjects_verbs_share_a_tense(text):
    said = text(each(5, "This kettle works well. This kettle lasted for years.", ("I own two", "We make tea")))
    assert "works well" in said and "lasted" in said and "well and lasted" not in said


def test_two_lone_reviewers_who_differ_get_a_sentence_each(summarise):
    reviews = [(4, "This mat is useful for yoga."), (2, "This mat is not comfortable."), (3, "I own this mat.")]
    (complaint,) = [sentence for sentence in summarise(reviews) if "not comfortable" in sentence.text]
    assert complaint.review_ids == ("r1",)
