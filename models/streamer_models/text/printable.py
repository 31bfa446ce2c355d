"""Whether a piece of a review may be printed on a business's page."""

import re
from functools import lru_cache
from itertools import compress, count

from streamer_models.text.lexicon import look_up, word_set
from streamer_models.text.per_token import PerToken

_WORD = re.compile(r"[A-Za-z]+")
_UNUSUAL = re.compile(r"[^A-Za-z ,'\"!?.;()-]|[.!]\w")
_MARKUP = re.compile(
    r"[<>{}\[\]|\\*^~`_=@\ufffd\x00-\x1f]|&#?\w{1,8};|#[A-Za-z]|â€|Ã|[a-z][$!%#]{1,4}[a-z]|\ba\$\$|\bsh1t"
)
_CONTACT = re.compile(
    r"""https?: | www\. | \.(?:com|net|org|io|co|info|biz|app|ly|me|gov|edu|uk|de|ru|cn|shop|xyz)\b
    | \d(?:[ ().-]{0,2}\d){6} | \b\d{1,5}\ (?:\w{1,20}\ ){1,2}(?:street|st|avenue|ave|road|rd|blvd|lane)\b""",
    re.VERBOSE,
)
_PHRASES = (" dot com", " dot net", " dot org", "promo code", "referral code", "translated by", "(original)", "a-hole")
_PROFANITY = re.compile(
    r"""\w*(?:fuck|shit(?!ake)|bitch)\w* | f+u*c?k+(?:in|ing|ed)? | effing? | frigg\w+ | freaki?ng? | crap(?:py)?
    | (?:god)?dam(?:n|ned|mit) | (?:dumb|jack|bad|kick|smart|half|big)?ass(?:ed|holes?|hats?)? | asses | arse(?:hole)?s?
    | bastards? | cunts? | dick(?:head)?s? | cocks? | piss\w* | pricks? | puss(?:y|ies) | slut\w* | whores? | douche\w*
    | twats? | wank\w* | bollocks | tits | boobs | wtf | stfu | af | bs | hella? | suck(?:s|ed|y)? | retard(?:s|ed)?
    | nigg\w+ | fag\w* | dykes? | chinks? | spics? | kikes? | trann(?:y|ies) | idiots? | morons? | scum(?:bags?)?
    | gmail | hotmail""",
    re.VERBOSE,
)
_ROLES = word_set(
    """server waiter waitress bartender manager owner chef host hostess concierge receptionist stylist barber nurse
    technician tech mechanic driver guide agent rep cashier barista trainer instructor teacher doctor dentist boss
    therapist supervisor employee salesman clerk named thanks mr mrs ms miss dr"""
)
_BEFORE_A_PLACE = word_set("in the a an near around san santa st saint lake eggs")
_AFTER_A_PERSON = word_set("was is helped took served greeted gave made did went and")


def fit_to_print(text: str) -> bool:
    """False for contact details, links, a person's name, profanity or markup."""
    lower = text.lower()
    if _UNUSUAL.search(text) and (_MARKUP.search(text) or _CONTACT.search(lower)):
        return False
    if any(map(lower.__contains__, _PHRASES)):
        return False
    first, _, rest = text.partition(" ")
    if not _kinds_in(rest) and _kind(first) in ("", "capital") and first.isalpha() and first.isascii():
        return True  # as most are, with nothing of note but an opening capital
    words = _WORD.findall(text)
    return not any(_is_unfit(words, place) for place in compress(count(), map(_kind, words)))


@lru_cache(maxsize=1 << 16)
def _kind(word: str) -> str:
    """Empty for a word that is harmless anywhere."""
    lower = word.lower()
    if len(word) < 40 and _PROFANITY.fullmatch(lower):
        return "profane"
    entry = look_up(lower)
    if (
        entry
        and entry.kinds == ("person",)
        and (word.istitle() or (not entry.listed and entry.frequency < 1e-5 and len(word) > 3))
    ):
        return "first name"
    if not word.istitle() or len(word) < 2:
        return ""
    if entry is None or (entry.kinds == ("name",) and entry.frequency < 2e-6):
        return "unknown"
    return "also a name" if "person" in entry.kinds else "capital"


_kinds_in = PerToken(lambda token: filter(None, map(_kind, _WORD.findall(token)))).of


def _is_unfit(words: list[str], place: int) -> bool:
    kind, before = _kind(words[place]), words[place - 1].lower() if place else ""
    after = words[place + 1].lower() if place + 1 < len(words) else ""
    if kind == "profane" or before in _ROLES or words[max(place - 2, 0) : place] in (["ask", "for"], ["Ask", "for"]):
        return True
    if before in _BEFORE_A_PLACE or kind == "capital":
        return False
    if kind == "first name":
        return True
    return after in _AFTER_A_PERSON or (
        bool(before) and (kind == "also a name" or before in ("with", "by", "to", "you", "was", "is"))
    )
