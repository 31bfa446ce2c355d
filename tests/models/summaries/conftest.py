"""The reviews here are model-written."""

import random

import pytest

from streamer_models.composer import Composer
from streamer_models.contract import Source, Window


@pytest.fixture(scope="session")
def composer():
    return Composer()


@pytest.fixture(scope="session")
def window(composer):
    def build(reviews, **options):
        pairs = zip(reviews, composer.encode([text for _, text in reviews]), strict=True)
        return Window(
            [Source(f"r{n}", text, rating, latent) for n, ((rating, text), latent) in enumerate(pairs)], **options
        )

    return build


@pytest.fixture(scope="session")
def summarise(composer, window):
    return lambda reviews, **options: composer.compose([window(reviews, **options)])[0]


@pytest.fixture
def bistro():
    return [
        (5, "The pasta is fresh and the staff is friendly. I love this place."),
        (5, "We came for lunch. The pasta was fresh and delicious, and the patio is lovely."),
        (4, "Friendly staff and reasonable prices. The tiramisu was excellent."),
        (5, "Great food. Our server was attentive. We will be back."),
        (4, "The patio is lovely in the summer. The prices are reasonable."),
        (5, "The food is great here and the service is fast. I will be back."),
        (4, "The staff were helpful with the menu. The bread is warm."),
        (5, "This restaurant is great. The tiramisu is delicious."),
    ]


@pytest.fixture(scope="session")
def assorted():
    """Seeded reviews of many lengths, as (rating, text)."""
    generator = random.Random(0)
    topics = ["food", "staff", "room", "service", "coffee", "patio", "music", "soup", "menu", "pool"]
    qualities = {5: ["great", "friendly", "very clean", "fresh", "quiet"], 1: ["terrible", "rude", "not clean", "cold"]}
    asides = ["We came on a whim.", "I had the soup and it was hot.", "They have a big garden.", "Would recommend it!"]

    def review(rating):
        said = [
            f"The {generator.choice(topics)} was {generator.choice(qualities[rating])}."
            for _ in range(generator.randint(1, 14))
        ]
        return rating, " ".join([generator.choice(asides), *said])

    return [review(generator.choice([5, 5, 1])) for _ in range(140)]
