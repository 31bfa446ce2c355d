"""Whether a piece of a review may be printed on a business's page."""

import re

_CONTACT = re.compile(
    r"""@ | https?: | www\. | \w\.(?:com|net|org|io|co|info|biz|app|ly|me|gov|edu|uk|de|ru|cn|shop|xyz)\b
    | \b(?:dot|at)\ (?:com|net|org|gmail|yahoo|hotmail)\b | \d(?:[ ().-]{0,2}\d){6} | \b(?:whatsapp|telegram)\ me\b
    | \b\d{1,5}\ (?:\w{1,20}\ ){1,2}(?:street|st|avenue|ave|road|rd|blvd|lane)\b | \b(?:promo|referral|coupon)\ code\b""",
    re.IGNORECASE | re.VERBOSE,
)
_MARKUP = re.compile(r"[<>{}\[\]|\\*^~`_=\ufffd\x00-\x1f]|&#?\w{1,8};|#[A-Za-z]|â€|Ã|\(Original\)|Translated by")
_PROFANITY = re.compile(
    r"""fuck | shit(?!ake) | bitch | \b(?:f+u*c?k+\w*|f[- ]?ing|effing?|frigg\w+|freaki?n\w*|crap\w*|(?:god)?dam[nm]\w*
    |(?:dumb|jack|bad|kick|smart|half|big)?[- ]?ass(?:es|ed|holes?|hats?)?|arse\w*|a-holes?|bastards?|cunts?|dicks?|dickheads?
    |cocks?|piss\w*|pricks?|puss(?:y|ies)|sluts?|whores?|douche\w*|twats?|wank\w*|bollocks|tits|boobs|wtf|stfu|af|bs|hella?
    |suck(?:s|ed|y)|retard(?:s|ed)?|nigg\w+|fag\w*|dykes?|chinks?|spics?|kikes?|trann(?:y|ies)|idiots?|morons?|scum\w*)\b
    | [a-z][$!%\#]{1,4}[a-z] | \ba\$\$ | \bsh1t""",
    re.IGNORECASE | re.VERBOSE,
)
_ROLE = (
    r"(?i:server|waiter|waitress|bartender|manager|owner|chef|host|hostess|concierge|receptionist|stylist|barber|nurse"
    r"|technician|tech|mechanic|driver|guide|agent|rep|cashier|barista|trainer|instructor|teacher|doctor|dentist|boss"
    r"|therapist|supervisor|employee|salesman|clerk|named|name (?:is|was|of)|ask for|thanks(?: to)?|thank you|kudos to"
    r"|shout ?out to|served by|helped by|mrs?\.?|ms\.?|miss|dr\.?)"
)
_NAMED_BY_ROLE = re.compile(rf"\b{_ROLE}[ ,(]{{1,3}}[A-Z][a-z]|\b[Dd]r\b\.? ?[A-Za-z]")


def fit_to_print(text: str) -> bool:
    """False for contact details, links, a person's name, profanity or markup."""
    return not (_MARKUP.search(text) or _CONTACT.search(text) or _PROFANITY.search(text) or _names_someone(text))


def _names_someone(text: str) -> bool:
    return bool(_NAMED_BY_ROLE.search(text))
