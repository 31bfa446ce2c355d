"""What some common words of reviews mean: which agree, which conflict, and which name the entity."""

from streamer_models.rouge import terms
from streamer_models.text.lexicon import word_set

SYNONYMS = {
    "great": """excellent amazing awesome fantastic wonderful outstanding superb terrific fabulous incredible phenomenal
        exceptional brilliant stellar spectacular tremendous""",
    "delicious": "tasty yummy divine",
    "terrible": "horrible awful horrendous atrocious dreadful horrid abysmal",
    "bad": "poor lousy",
    "comfortable": "comfy",
    "expensive": "pricey pricy costly",
    "fast": "quick speedy prompt",
    "large": "big",
    "huge": "enormous massive",
    "spacious": "roomy",
    "polite": "courteous",
    "beautiful": "gorgeous stunning",
    "noisy": "loud",
    "cheap": "inexpensive",
    "cute": "adorable",
    "light": "lightweight",
    "okay": "alright adequate sufficient acceptable",
    "perfect": "ideal",
}

IMPLIES = {
    "great": "good",
    "delicious": "good",
    "perfect": "good",
    "beautiful": "pretty",
    "terrible": "bad",
    "huge": "large",
    "generous": "large",
    "spacious": "large",
    "tiny": "small",
    "fair": "reasonable",
    "affordable": "reasonable",
    "spotless": "clean",
    "immaculate": "clean",
    "filthy": "dirty",
    "packed": "busy",
}
"""Whoever says the first would agree to the second."""

_OPPOSITES = [
    ("large huge spacious generous", "small tiny cramped compact"),
    ("cheap affordable reasonable low fair", "expensive overpriced high steep"),
    ("quiet", "noisy"),
    ("fast", "slow"),
    ("clean spotless", "dirty filthy"),
    ("friendly polite helpful", "rude unfriendly unhelpful"),
    ("hot warm", "cold lukewarm"),
    ("thick", "thin"),
    ("heavy bulky", "light lightweight"),
    ("tight snug", "loose"),
    ("long", "short"),
    ("soft", "hard stiff firm"),
    ("easy simple", "hard difficult"),
    ("new modern", "old dated"),
    ("busy crowded packed", "empty quiet"),
    ("bright", "dark dim"),
    ("free", "expensive"),
    ("great delicious perfect", "okay decent average mediocre"),
    ("good great delicious", "bad terrible bland"),
]
OPPOSED = frozenset(
    frozenset([one, other]) for left, right in _OPPOSITES for one in word_set(left) for other in word_set(right)
)

GENERAL_PRAISE = word_set("good great nice perfect fine decent lovely delightful impressive pleasant")
GENERAL_BLAME = word_set("bad terrible disappointing !good !great okay mediocre average")
GENERAL = GENERAL_PRAISE | GENERAL_BLAME

GRAVE = word_set(
    """raw undercooked rotten spoiled moldy mold mould sick ill poisoning vomit roach cockroach bug bedbug rat mouse
    hair steal stolen theft scam fraud lie liar racist sexist illegal unsafe dangerous drunk fire burn cheat"""
)
"""A complaint with one of these is always put as a reviewer's, never as a fact."""

VENUES = word_set(
    """place restaurant hotel store shop bar salon cafe spot location resort company business gym spa joint bakery
    club motel inn property office theater park buffet diner establishment pub mall market dealership clinic"""
)
ANY_VENUE = word_set("place restaurant hotel store shop salon spot establishment company")
GOODS = word_set("product item unit device gadget purchase buy")
PLAIN_NAMES = GOODS | word_set("place location spot company business")
KINDS = ("app", "game", "company", "hotel")
"""Reviewers who keep using one of these mean the entity, with or without "this"."""

VENUE_SIGNS = frozenset(
    terms("staff restaurant food waiter waitress menu hotel atmosphere visit appointment location employees")
)
EMPLOYER_SIGNS = frozenset(
    terms("management benefits salary career employees coworkers colleagues compensation culture pay promotion")
)
BUSINESS_SIGNS = frozenset(terms("service company professional called"))
GOODS_SIGNS = frozenset(terms("product bought purchased item shipping fits works"))

CALLED = VENUES | GOODS | word_set("value choice option gift addition way deal")
"""Nouns that can complete "This is a great ..." whatever the entity is."""

RANGES = word_set("selection variety range assortment")
BUSINESS_VERBS = word_set(
    "have offer serve sell provide carry accept charge deliver give make use bring let allow skimp greet treat"
)
"""After "they", these show that the business is meant."""

HABITUALLY = word_set("always usually often never only")

MANNERS = word_set(
    "friendly helpful professional personable rude polite attentive knowledgeable accommodating unprofessional"
)
"""Said of "they" at a venue, these are about its staff."""

NOT_TOPICS = word_set(
    """time times day days night morning evening afternoon week weekend month year visit trip stay way lot bit
    couple problem issue downside drawback complaint difference idea result end side half person job deal choice
    addition gift find luck surprise sign plus bonus type kind sort amount number version model brand order life
    help match things effort idea concept investment style pair dish group name names alternative option stop
    quantity experience favorite feature touch feel look note news minutes hours years ladies girls women men cup
    mood attitude attitudes insides line city town taxi taxis cab cabs subway metro train traffic weather baby
    babies child children kids bowl customer customers guests knowledge recommendation recommendations decision
    options mix combination expectation treat"""
)
"""Nouns that do not stand alone in "The ... is good"."""

SAME_TOPIC = {
    "customer service": "service",
    "wait staff": "staff",
    "waitstaff": "staff",
    "staff member": "staff",
    "portion size": "portion",
    "pricing": "price",
    "colour": "color",
    "flavour": "flavor",
    "services": "service",
    "foods": "food",
    "ambience": "atmosphere",
    "ambiance": "atmosphere",
}

DRINKS = word_set("drink beer wine soda sake cider juice champagne whiskey")
"""Served cold on purpose, and seldom made on the premises."""
TRIMMINGS = word_set(
    "sauce dressing crust topping ingredient broth gravy side cup glass bowl portion water ice lettuce bun egg patty"
)
"""Nobody goes somewhere for one of these."""

_WITH_ARTICLE = "breakfast brunch staff atmosphere vibe menu patio pool view lobby gym buffet bar spa terrace location"
OFFERED = {
    **dict.fromkeys(word_set("food service music decor parking sound seating wifi entertainment"), ""),
    **dict.fromkeys(word_set(_WITH_ARTICLE), "a"),
}
"""Singular topics that an entity can be said to have, with their article."""

PRIVATE = word_set(
    """opinion taste tastes need needs purpose purposes life liking expectations favorite favorites family kids
    children time mind heart day money experience list book way friends go case"""
)
"""After "my", these cannot be put impersonally."""

EMPTY_SUBJECTS = frozenset(["", "there", "you", "everything", "everyone", "everybody"])
PEOPLE = word_set(
    "people woman women man men owner server waiter waitress bartender employee worker manager customer kid guest"
)

MILD = GENERAL_PRAISE | word_set("delicious friendly helpful fresh clean")
"""Everyday praise, which a well-liked entity's other reviewers bear out by their ratings."""

KIN = {
    key: sorted(group)
    for group in map(
        word_set,
        (
            "staff service server waiter waitress employee people owner worker everyone bartender host hostess",
            "food meal dish flavor taste menu delicious",
            "price value cost money worth deal",
            "atmosphere decor ambiance vibe interior",
            "quality material fabric sturdy durable",
            "size fit",
            "scent smell fragrance",
            "shipping delivery shipper",
        ),
    )
    for key in group
}

ABSTRACT = word_set("price value quality size fit color design shipping delivery service")
"""After a clause on one of these, "it" goes back to the product."""
KINDS_OF_BUY = word_set("value choice deal waste gift addition way")
MATTERS_OF_TASTE = word_set(
    """small tiny large slow noisy loud expensive pricey overpriced high crowded busy cramped bland salty sweet
    spicy greasy dry thin tight snug heavy bulky hard firm short long narrow dated dark limited inconvenient
    difficult tricky loose big bright sticky stiff smell fit smaller larger bigger shorter thinner"""
)
"""Complaints of degree, which the next customer may or may not share."""
VARIABLE = word_set("slow noisy long crowded busy bland greasy salty dry cold rude spotty")
"""Complaints that can be true of one visit and not of the next."""
FIRMS = word_set("company business office")
PATRONS = {"app": "user", "game": "player", "company": "reviewer", "hotel": "guest", "resort": "guest", "inn": "guest"}
TOUR = ("food", "staff", "service", "room", "bed", "bathroom", "breakfast")
"""The order in which a reader expects a venue's main topics. A hotel starts from the second."""
LODGINGS = word_set("hotel motel inn resort property")
FACETS = word_set("design screen color fit size sound display shape texture finish")
PRAISE = word_set("good great nice perfect delicious fresh beautiful lovely")
SUITS = word_set("easy simple good great perfect ideal hard difficult comfortable fun convenient handy useful close")
"""Qualities that open a fragment such as "Easy to clean" or "Great for travel"."""
STUFFS = word_set("water software stuff equipment furniture jewelry luggage makeup clothing rice milk food music")
"""Names that take no "a"."""
NOT_NAMES = word_set(
    """fire team people person location spot joint buy purchase use color flavor size price style seller design feature
    dish"""
)
LOOKS = word_set("white black brown old older young fat blonde blond hot sexy cute pretty ugly foreign female male gay")
CUISINES = word_set(
    """mexican italian chinese japanese thai indian korean vietnamese greek mediterranean french spanish cuban
    turkish lebanese ethiopian hawaiian filipino peruvian brazilian caribbean jamaican german persian cajun southern
    vegan bbq"""
)
TRADES = word_set(
    "sushi pizza burger breakfast brunch seafood sandwich taco coffee tea nail hair sport dive grocery boutique"
)
"""What a venue is known by, as in "sushi place" and "nail salon"."""
LANDMARKS = word_set("beach airport downtown metro subway shopping shops restaurants attractions museums sights campus")
AFAR = word_set("far long too room rooms")
"""With one of these, "walk to" or "close to" does not place the entity well."""
OF_PLACES = word_set(
    "clean dirty quiet noisy cozy crowded busy expensive overpriced spacious convenient worth close near locate walk"
)
"""What "it is ..." can say of a venue without fear that a dish is meant."""
ASPECTS = word_set(
    """room bed bathroom shower location view pool lobby area drink portion selection variety lunch dinner special
    entree appetizer environment facility equipment class massage haircut work wait space rate restaurant ground
    amenity"""
).union(KIN, OFFERED, FACETS, PEOPLE)
"""What a reader expects a review to judge."""
USUAL = MILD.union(
    GENERAL,
    ASPECTS,
    word_set(
        """comfortable spacious large fast attentive reasonable polite beautiful quiet small slow expensive professional
        everything there you hotel place shopping knowledgeable accommodating welcoming rude cozy"""
    ),
)
"""Topics and qualities that most entities of a kind share."""


def head_of(topic: str) -> str:
    """The "life" of "battery life"."""
    return topic.rpartition(" ")[2]
