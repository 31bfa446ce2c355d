"""The closed classes of English, and the few other words that the grammar needs by name."""

from streamer_models.text.lexicon import word_set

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
    "one": "one",
    "it": "it",
    "they": "they",
    "them": "them",
    "i": "i we",
    "me": "me us",
    "you": "you",
    "there": "there",
    "everything": "everything everyone everybody",
    "anything": "everything everyone everybody anything anyone something nothing",
    "is": "is was am",
    "are": "are were",
    "be": "be",
    "been": "been",
    "has": "has had",
    "have": "have had",
    "does": "does did",
    "do": "do did",
    "can": "can cannot will",
    "would": "would could",
    "should": "should",
    "not": "not never",
    "and": "and",
    "but": "but yet although though",
    "or": "or",
    "comma": ",",
    "stop": ". ; - : ( )",
    "to": "to",
    "of": "of",
    "with": "with including in",
    "as": "as",
    "than": "than",
    "that": "that",
    "which": "which",
    "what": "what how where",
    "so": "so",
    "because": "because since",
    "if": "if",
    "when": "when if while once until unless",
    "especially": "especially considering",
    "prep": """in on at for with from to of by about around near into through throughout without within during after
        before upon over under across behind between like off along including outside inside per against""",
    "particle": "up out down off on in over around away back together apart through by",
    "where": "here nearby inside outside downtown everywhere anywhere upstairs downstairs outdoors indoors online",
    "here": "here",
    "degree": """very really quite pretty so too super extremely fairly rather somewhat slightly incredibly more less
        much way well highly most relatively surprisingly reasonably exceptionally amazingly completely perfectly""",
    "bit": "bit little tad",
    "enough": "enough much more",
    "plenty": "plenty lots tons loads",
    "adv": "always usually often sometimes well only never easily generally consistently forever barely hardly",
    "well": "well",
    "too": "too though however overall either",
    "opener": """and but so also plus overall however anyway anyways well yes oh wow first second finally lastly
        unfortunately sadly luckily fortunately thankfully additionally otherwise""",
    "think": "think found feel felt find",
    "love": "love loved like liked enjoy enjoyed appreciate appreciated",
    "recommend": "recommend",
    "advise": "try order ask bring avoid get buy book call check",
    "linking": """look looks looked feel feels felt taste tastes tasted seem seems seemed smell smells smelled sound
        sounds sounded runs ran stays comes came arrives arrived work works worked fit fits""",
    "worth": "worth",
    "part": "part thing downside drawback complaint problem issue",
    "kin": """husband wife boyfriend girlfriend son daughter mom mother dad father sister brother grandson granddaughter
        niece nephew friend partner""",
}

ALSO_OPEN = word_set("recommend pretty little back perfectly reasonably worth problem issue").union(
    *(CLOSED[kind].split() for kind in ("think", "love", "linking", "advise", "plenty"))
)
"""Words above that also carry meaning, and keep their parts of speech from the lexicon."""

ALSO = {
    "adj": word_set("pretty"),
    "verb": word_set("clean empty dry open last cushion store pack wash carry travel order book call"),
}
"""Parts of speech that are too rare for the lexicon, and common in praise."""

IDIOMS = {
    "a little bit": "a bit",
    "kinda": "a bit",
    "quite a few": "many",
    "top notch": "excellent",
    "top-notch": "excellent",
    "out of this world": "amazing",
    "to die for": "delicious",
    "on point": "good",
    "spot on": "good",
    "a must try": "great",
    "hit or miss": "inconsistent",
    "hit and miss": "inconsistent",
    "real nice": "very nice",
    "real good": "very good",
    "both the": "the",
    "home made": "homemade",
    "over priced": "overpriced",
    "light weight": "lightweight",
    "than i expected": "than expected",
    "than we expected": "than expected",
    "than i thought": "than expected",
    "as i expected": "as expected",
    "the fact that": "that",
    "in addition,": "",
    "of course": "",
    **dict.fromkeys(("be sure to", "make sure to", "you may want to", "you might want to", "you must"), "you should"),
    "these guys": "they",
    "are both": "are",
    "were both": "were",
    "are all": "are",
    "were all": "were",
    "in my opinion": "",
    "so far": "",
    "just about": "almost",
    "does have": "has",
    "do have": "have",
    "can not": "cannot",
    "even if": ", if",
    "even when": ", if",
    "i will say that": "",
    "i must say": "",
}

OUT_OF_CONTEXT = word_set(
    """myself ourselves mine ours he she him her his hers himself herself ones other others another same such those
    else neither both former latter previous earlier later then again ago now today tonight yesterday
    tomorrow recently currently anymore instead rest third above below aforementioned monday tuesday wednesday
    thursday friday saturday hubby fiance guy guys girl girls boy boys lady ladies likewise nonetheless nevertheless
    regardless anyhow besides moreover furthermore therefore thus hence meanwhile affect matter bother necessary
    gentleman woman man dude gal none review reviews reviewer reviewers star stars rating yelp amazon tripadvisor
    update edit pros cons pro con thanks thank please lol omg yum yay meh etc kinda sorta gonna wanna gotta bomb
    delish soo sooo soooo ya ur aka stuff point reason fact who whom whose why whatever whether might must
    may shall said told asked says say except till til tho thru maybe"""
)
"""Words that lean on the rest of their review or on its writer, and slang. No summary sentence holds one."""

FILLERS = word_set(
    """actually definitely absolutely literally totally honestly simply truly certainly already seriously defo defiantly
    definately def also just basically itself even still equally"""
)

HEDGES = word_set(
    """if unless wish wished hope hoped hoping expected expecting supposed supposedly would should might maybe perhaps
    whether want wanted wanting need needs searching heard read said says told claim claims claimed promised assumed
    thought other others another elsewhere unlike previous compared imagine pretend doubt reviews reviewers instead
    formerly"""
)
"""After one of these, a clause may be about what is not so, or about something else."""

LASTING_HEDGES = word_set("if unless wish wished heard read said says told claim claims claimed promised supposedly")
"""These reach past a "but" as well."""

BELIEFS = word_set("think believe sure know say find feel see mean like that true seem understand why how")
"""A denial of one of these reaches the clauses after it."""

HEDGE_PAIRS = frozenset(
    tuple(pair.split())
    for pair in ("used to", "my old", "rather than", "looking for", "could be", "could have", "yeah right")
)

NEGATIONS = word_set("not never no cannot without hardly barely nothing nobody none neither nor lack lacks lacked zero")

_MISSPELT = {
    "alot": "a lot",
    "accomodating": "accommodating",
    "costumer": "customer",
    "dissapointed": "disappointed",
    "everytime": "every time",
    "helpfull": "helpful",
    "recieved": "received",
    "reccomend": "recommend",
    "recomend": "recommend",
    "staffs": "staff",
}
"""Slips so common that their frequency passes them for words."""

CONTRACTIONS = {
    "can't": "cannot",
    "cant": "cannot",
    "won't": "will not",
    "wont": "will not",
    "it's": "it is",
    "there's": "there is",
    "that's": "that is",
    "i'm": "i am",
    "im": "i am",
    "i'd": "i would",
    "&": "and",
    "ok": "okay",
    **_MISSPELT,
    **{f"{who}'re": f"{who} are" for who in ("they", "you", "we")},
    **{f"{who}'ve": f"{who} have" for who in ("they", "you", "we", "i")},
    **{f"{who}'ll": f"{who} will" for who in ("they", "you", "we", "i", "it")},
    **{
        f"{verb}{ending}": f"{verb} not"
        for verb in word_set("is are was were do does did has have had would could should")
        for ending in ("n't", "nt")
    },
}
