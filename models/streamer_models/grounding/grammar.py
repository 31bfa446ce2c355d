"""The clauses that a summary may hold, as patterns over words' symbols. What they do not match is not printed."""

from streamer_models.grounding.words import pattern

_DEGREE = "(?: <a><bit> | <degree> )"
_QUALITY = f"(?: <adv>? <not>? {_DEGREE}{{0,2}} <adj|adjer> )"
_QUALITIES = f"(?: {_QUALITY} (?: (?: <comma> | <comma>? <and|but> ) {_QUALITY} ){{0,4}} )"
_AUXILIARY = "<is|are|has|have|does|do|can>"
_FINITE = "<is|are|has|have|does|do|can|verb|verbs|past>"
_VERBS = f"(?: <adv>? (?: {_AUXILIARY} <not>? <adv>? <verb|be|been|have|do>? | <verb|verbs|past> ) )"

# A clause ends where its sentence does, or where another one starts.
_END = f"""(?= <too>? <stop> | <as> <well> <stop|comma> | <comma> <that|too|so|especially> | <comma>? <but|because>
    | <comma|and|so>{{1,2}} (?: <i|it|they|you|there|this|these|everything|would> | <the|their|my> <adj|noun|nouns|name>{{1,3}} {_FINITE} )
    | <comma> <adj|noun|nouns>{{1,2}} <is|are> | <and> <noun|nouns>{{1,2}} <is|are> | <prep> <me> <stop|comma|and|but> )"""

# What follows a verb is its writer's own English, so it is only checked for a second clause that nothing joins on.
_REST = f"""(?:
      <so|when|that|what|as|than> (?: <you|it|they|there> | <the> <noun|nouns>{{1,2}} ) {_VERBS}
    | <comma>? <and|or|that> {_VERBS} | <to> <adv>? <verb|be|have|do> | <you> <verb> | <one> (?= <of> <the> ) | <so> (?= <adj|quantity> )
    | <comma> (?! <the|a|prep|not|doing> )
    | <noun|nouns|name|adj|adjer|adjest|done|doing|adv|degree|bit|number|the|a|this|these|their|your|my|quantity|anything|prep|particle|where|as|than|and|or|not|worth|it|them|you>
    )"""
_LAST = "(?<= <noun|nouns|name|adj|adjer|adjest|done|doing|adv|verb|verbs|past|anything|particle|where|it|them|you|enough> )"
_TAIL = f"(?> {_REST} ){{0,18}}? {_LAST} {_END}"


def _predicate(be: str, have: str, do: str, verb: str) -> str:
    return f"<adv>? (?: <{be}> (?! <that|when|to> ) | <{have}> <been>? | <{do}|can> <not>? <adv>? <verb|be|have|do>? | <{verb}|past> ) {_TAIL}"


SINGULAR = pattern(_predicate("is", "has", "does", "verbs"))
PLURAL = pattern(_predicate("are", "have", "do", "verb"))
EVENT = pattern(f"(?: <past> | <have> <to> <verb> | <would|do> <not> <verb> ) {_TAIL}")
VERDICT = pattern(f"<would|do>? <not>? <degree>? (?P<verb> <love|recommend> ) (?= <it|them|the|their|this|these> ) {_TAIL}")
FRAGMENT = pattern(f"<a>? (?P<lead> <degree>? <adj|plenty> (?P<head> <adj>? <noun|nouns>{{1,2}} )? ) (?P<link> <prep> ) {_TAIL}")

SUBJECT = pattern(
    f"""(?: (?P<pronoun> <it|they|this|these|there|you|i|everything> )
        | (?: <quantity> <of>? (?= <the> ) )? (?P<determiner> <the|their|my|this|these> )?
          (?P<topic> <adj|done|doing>{{0,2}} <noun|name>{{0,2}}? <noun|nouns> )
          (?P<more> <and> <the>? <noun>? <noun|nouns> | <prep> <the|this|these>? <noun>? <noun|nouns> )? <here>? )
    (?= <adv>? (?: {_FINITE} | <would> ) )"""
)
OPENING = pattern("(?: <opener|comma|stop> | <i> <think|love> <that>? (?= (?: <it|this|they|these|you> | <the> <noun|nouns>{1,2} ) <is|are|has|have|can|verbs> ) )*")
JOINT = pattern("<comma>? <and|but|so|because> | <comma|stop>")

QUALITY = pattern(_QUALITY)
QUALITIES = pattern(f"<is|are> {_QUALITIES} (?: {_END} | (?= <comma|and> (?! <noun|nouns|adj> ) ) )")
BARE_QUALITIES = pattern(f"{_QUALITIES} {_END}")
DESCRIBED = pattern(
    "(?P<qualities> (?: <degree>? <adj> <comma|and>{0,2} ){0,2} <degree>? <adj> ) (?P<topic> <noun>? <noun|nouns> ) (?! <noun|nouns|name> )"
)
