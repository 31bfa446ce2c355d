"""The closed classes of English, and the few open-class words that need more than a part of speech."""

from streamer_models.rouge import terms

CLOSED = {
    "the": "the",
    "a": "a an",
    "this": "this",
    "these": "these",
    "their": "their its",
    "my": "my our",
    "your": "your",
    "quantity": "some many several all most every each no any few much multiple more less enough",
    "number": "two three four five six seven eight nine ten twelve fifteen twenty thirty",
    "it": "it",
    "they": "they",
    "them": "them",
    "i": "i we",
    "you": "you",
    "there": "there",
    "everything": "everything everyone everybody",
    "anything": "everything everyone everybody anything anyone something nothing",
    "is": "is was",
    "are": "are were",
    "be": "be",
    "been": "been",
    "has": "has had",
    "have": "have had",
    "does": "does did",
    "do": "do did",
    "can": "can cannot will",
    "would": "would could",
    "not": "not never",
    "and": "and &",
    "but": "but yet",
    "or": "or",
    "comma": ",",
    "stop": ". ; - : ( )",
    "to": "to",
    "of": "of",
    "as": "as",
    "than": "than",
    "that": "that which",
    "what": "what how where",
    "so": "so",
    "because": "because since",
    "when": "when if while once until unless",
    "prep": """before in on at for with from to of by about around near into through throughout without within during after
        over under across behind between like off along including outside inside per against""",
    "particle": "up out down off on in over around away back together apart through by",
    "where": "here nearby inside outside downtown everywhere anywhere upstairs downstairs outdoors indoors online",
    "here": "here",
    "degree": """very really quite pretty so too super extremely fairly rather somewhat slightly incredibly more less
        much way well highly most relatively surprisingly reasonably exceptionally amazingly completely perfectly""",
    "bit": "bit little tad",
    "adv": "always usually often sometimes still well only never easily generally consistently forever barely hardly",
    "too": "too though however overall",
    "opener": """and but so also plus overall however anyway anyways well yes oh wow first second finally lastly
        unfortunately sadly luckily fortunately thankfully additionally otherwise""",
    "think": "think found feel felt thought find",
    "love": "love loved like liked enjoy enjoyed appreciate appreciated hate hated",
    "recommend": "recommend",
    "linking": """look looks looked feel feels felt taste tastes tasted seem seems seemed smell smells smelled sound
        sounds sounded get gets got run runs ran stay stays stayed come comes came arrive arrives arrived work works
        worked fit fits become becomes became""",
    "worth": "worth",
    "well": "well",
    "one": "one",
    "me": "me us",
    "enough": "enough much more",
    "plenty": "plenty lots tons loads",
    "especially": "especially considering although",
    "unit": "minute minutes hour hours day days week weeks month months year years",
}

ALSO_OPEN = frozenset(
    f"""{CLOSED["think"]} {CLOSED["love"]} {CLOSED["linking"]} {CLOSED["unit"]} recommend pretty little back highly plenty lots tons loads
    perfectly reasonably completely surprisingly consistently""".split()
)
"""Closed-class words that keep their parts of speech from the lexicon."""

OUT_OF_CONTEXT = frozenset(
    """myself ourselves mine ours he she him her his hers himself herself ones other others another same such
    those else either neither both former latter next last previous earlier later then again ago now today tonight
    yesterday tomorrow recently currently already anymore far instead rest third above below aforementioned
    husband wife hubby boyfriend girlfriend fiance son daughter mom mother dad father sister brother grandson
    granddaughter niece nephew friend partner guy guys girl lady gentleman woman man dude gal review reviews reviewer
    reviewers star stars rating yelp amazon tripadvisor thanks thank please lol omg yum yay meh ok etc kinda sorta gonna
    wanna gotta bomb delish def soo sooo soooo thing things stuff part point reason fact who whom whose why
    whatever whether should might must may shall said told asked says say update edit pros cons pro con ya u ur
    monday tuesday wednesday thursday friday saturday am except till til tho thru alot maybe probably""".split()
)
"""Words that lean on the rest of their review, or on its writer, and slang. No summary sentence holds one."""

FILLER = frozenset("actually definitely absolutely literally totally honestly simply truly certainly seriously also just basically even".split())

HEDGES = frozenset(
    """if unless wish wished hope hoped hoping expect expected expecting supposed supposedly would should might
    maybe perhaps whether want wanted wanting searching heard read said says told claim claims claimed
    promised assumed thought other others another elsewhere unlike previous compared
    imagine pretend doubt reviews reviewers instead formerly need needs""".split()
)
"""After one of these, a clause may be about what is not so, or about something else."""

NEGATIONS = frozenset("not never no cannot without hardly barely nothing nobody none neither nor lack lacks lacked zero".split())

CONTRACTIONS = {
    "can't": "cannot",
    "cant": "cannot",
    "won't": "will not",
    "wont": "will not",
    "it's": "it is",
    "there's": "there is",
    "that's": "that is",
    "they're": "they are",
    "you're": "you are",
    "we're": "we are",
    "i'm": "i am",
    "im": "i am",
    "i've": "i have",
    "we've": "we have",
    "they've": "they have",
    "i'd": "i would",
    "you'll": "you will",
    "it'll": "it will",
    "they'll": "they will",
    "i'll": "i will",
    "&": "and",
    "ok": "okay",
    "alot": "a lot",
} | {
    f"{verb}{ending}": f"{verb} not"
    for verb in "is are was were do does did has have had would could should".split()
    for ending in ("n't", "nt")
}

SYNONYMS = {
    "great": """excellent amazing awesome fantastic wonderful outstanding superb terrific fabulous incredible phenomenal
        exceptional brilliant stellar""",
    "delicious": "tasty yummy",
    "terrible": "horrible awful horrendous atrocious dreadful horrid abysmal",
    "bad": "poor lousy",
    "comfortable": "comfy",
    "expensive": "pricey pricy costly",
    "fast": "quick speedy prompt",
    "large": "big",
    "huge": "enormous massive",
    "spacious": "roomy",
    "polite": "courteous",
    "beautiful": "gorgeous",
    "noisy": "loud",
    "cheap": "inexpensive",
    "okay": "alright",
}

IMPLIES = {"great": "good", "delicious": "good", "perfect": "good", "terrible": "bad", "huge": "large", "tiny": "small", "spotless": "clean"}
"""Whoever says the first would agree to the second."""

OPPOSITES = [
    ("large huge spacious generous", "small tiny cramped"),
    ("cheap affordable reasonable", "expensive overpriced high"),
    ("quiet", "noisy"),
    ("fast", "slow"),
    ("hot warm", "cold lukewarm"),
    ("thick", "thin"),
    ("heavy bulky", "light lightweight"),
    ("tight snug", "loose"),
    ("long", "short"),
    ("soft", "hard stiff firm"),
    ("easy simple", "hard difficult"),
    ("new modern", "old dated"),
    ("busy crowded packed", "empty"),
    ("bright", "dark dim"),
]

VENUES = frozenset(
    """place restaurant hotel store shop bar salon cafe spot location resort company business gym spa joint bakery club
    motel inn property office theater park buffet diner establishment pub mall market dealership clinic""".split()
)
GOODS = frozenset("product item unit device purchase buy".split())

NOT_TOPICS = frozenset(
    """time times day days night morning evening afternoon week weekend month year visit trip stay way lot bit couple
    problem issue downside drawback complaint difference idea result end side half person job deal choice
    addition gift find luck surprise sign plus bonus type amount number version model brand order today life help match""".split()
)
"""Nouns that do not stand alone as "The ... is good"."""

SAME_TOPIC = {
    "customer service": "service",
    "wait staff": "staff",
    "waitstaff": "staff",
    "hotel staff": "staff",
    "staff member": "staff",
    "hotel room": "room",
    "portion size": "portion",
    "pricing": "price",
    "ambience": "ambiance",
}

CALLED = VENUES | GOODS | frozenset("value choice option gift addition way deal".split())
"""Nouns that can complete "This is a great ..." whatever the entity is."""

BUSINESS_VERBS = frozenset("have offer serve sell provide carry accept charge deliver".split())
"""After "they", these show that the business is meant."""

RANGES = frozenset("selection variety range assortment amount".split())
HEDGE_PAIRS = frozenset([("used", "to"), ("my", "old"), ("rather", "than"), ("looking", "for"), ("could", "be"), ("could", "have")])

PLAIN_NAMES = GOODS | {"place", "location", "spot", "company", "business"}
ANY_VENUE = frozenset("place restaurant hotel store shop salon spot establishment".split())
VENUE_SIGNS = frozenset(terms("here staff restaurant waiter waitress menu hotel atmosphere visit appointment"))
GOODS_SIGNS = frozenset(terms("product bought purchased item shipping fits works amazon"))
MANNERS = frozenset("friendly helpful professional rude polite attentive knowledgeable courteous accommodating unprofessional".split())
"""Said of "they" at a venue, these are about its staff."""

GENERAL_PRAISE = frozenset("good great nice perfect fine decent okay delicious lovely".split())
GENERAL_BLAME = frozenset("bad terrible disappointing !good !great okay mediocre average".split())

EMPTY_SUBJECTS = frozenset(["", "there", "you", "everything"])
PRIVATE = frozenset("opinion taste tastes need needs purpose purposes life liking expectations favorite favorites family kids children time mind heart day money experience list book way".split())
"""After "my", these cannot be put impersonally."""
