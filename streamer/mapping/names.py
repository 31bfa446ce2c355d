"""The column names that need no mapping, best first. Case, spaces and punctuation do not count."""

import re

_NOT_NAME = re.compile(r"\([^()]*\)|[\W_]")


def plain(name: str) -> str:
    """`Review Text`, `review_text`, `review.text` and `reviewText (English)` are one name."""
    return _NOT_NAME.sub("", name.casefold())


def _of_review(names: str) -> list[str]:
    """A name that says `review` comes first: beside `review_rating`, `rating` is the entity's average."""
    return [
        form.format(name) for form in ("review{}", "reviews{}", "{}review", "{}", "comment{}") for name in names.split()
    ]


def _entities() -> list[str]:
    # The narrower thing comes first, since a product's row often names its brand and its store too.
    things = "product item listing clothing book movie game course drug app place business restaurant hotel property"
    owners = "airline company employer firm store shop seller brand"
    codes = "entityid entity productid asin asinoriginal parentasin asins sku gmapid offeringid packagename"
    cars = [f"{maker}+model{year}" for year in ("+year", "") for maker in ("company", "make", "brand", "manufacturer")]

    def named(nouns: str) -> list[str]:
        return [noun + ending for noun in nouns.split() for ending in ("id", "slug", "handle", "name", "title", "")]

    return [*codes.split(), *named(things), "locationid", *cars, *named(owners)]


KNOWN: dict[str, list[str]] = {
    "entity_id": _entities(),
    "review_id": [*_of_review("id uuid"), "feedbackid"],
    "text": [
        "text",
        *_of_review("text body content comment comments message"),
        "review",
        "reviews",
        "reviewfull",
        "fullreview",
        "feedback",
    ],
    "title": _of_review("title headline summary"),
    "rating": _of_review("rating stars starrating overallrating ratingoverall ratingsoverall overall")
    + _of_review(
        "scoreoverall overallscore score ratingvalue ratings overallratings rate star userrating reviewerscore"
    ),
    "posted_at": [
        *["postedat", "unixreviewtime", "dateofreview", "reviewedat", "timestampcreated"],
        *_of_review("createdat publishedat publishedatdate publisheddate datepublished submittedat submissiontime"),
        *_of_review("dateposted datecreated createtime created date datetime timestamp time at"),
    ],
    "updated_at": _of_review("updatedat modifiedat editedat lastmodified updatetime timestampupdated"),
    "domain": ["domain"],
    "deleted": ["deleted", "isdeleted", "deletedat"],
}
"""A name with `+` stands for several columns, which must all be there."""

PROS = frozenset({"pros", "pro", "reviewpros", "liked", "positivereview", "reviewpositive", "positives"})
CONS = frozenset({"cons", "con", "reviewcons", "disliked", "negativereview", "reviewnegative", "negatives"})
STATUSES = frozenset({*_of_review("status moderationstatus moderationstate approved"), "isapproved", "reviewstate"})
"""Never guessed, since each platform has its own values."""

ADVICE = frozenset({"advice", "advicetomanagement", "advicetomgmt"})
