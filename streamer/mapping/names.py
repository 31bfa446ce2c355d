"""The column names that need no mapping, best first. Case, spaces and punctuation do not count."""

import re

_NOT_NAME = re.compile(r"\([^()]*\)|[\W_]")


def plain(name: str) -> str:
    """`Review Text`, `review_text`, `review.text` and `reviewText (English)` are one name."""
    return _NOT_NAME.sub("", name.casefold())


def _of_review(names: str) -> list[str]:
    """A name that says `review` comes first: beside `review_rating`, `rating` is the entity's average."""
    return [prefix + name for prefix in ("review", "reviews", "") for name in names.split()]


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
    "review_id": [*_of_review("id uuid"), "commentid", "feedbackid"],
    "text": ["text", *_of_review("text body content comment comments message"), "review", "reviews", "feedback"],
    "title": _of_review("title headline summary"),
    "rating": _of_review("rating stars starrating overallrating ratingoverall ratingsoverall overall")
    + _of_review("scoreoverall overallscore score ratingvalue ratings star userrating reviewerscore"),
    "posted_at": [
        *["postedat", "unixreviewtime", "dateofreview", "datereview"],
        *_of_review("createdat publishedat publishedatdate publisheddate datepublished submittedat submissiontime"),
        *_of_review("dateposted datecreated createtime created date datetime timestamp time at"),
    ],
    "updated_at": _of_review("updatedat modifiedat editedat lastmodified updatetime dateupdated"),
    "domain": ["domain"],
    "deleted": ["deleted", "isdeleted", "deletedat"],
}
"""A name with `+` stands for several columns, which must all be there."""

PROS = frozenset({"pros", "pro", "reviewpros", "liked", "likes", "positivereview", "reviewpositive", "positives"})
CONS = frozenset({"cons", "con", "reviewcons", "disliked", "dislikes", "negativereview", "reviewnegative", "negatives"})
ADVICE = frozenset({"advice", "advicetomanagement", "advicetomgmt"})
