"""Where a review's clauses start and end, as patterns over words' symbols. The judge decides which read well."""

from streamer_models.grounding.words import pattern

# "always not very clean"; "clean, quiet and cheap"; and the looser "clean, quiet"
_QUALITY = "(?: (?: (?! <adj> ) <adv> )? <not>? (?: <a><bit> | <degree> ){0,2} <adj|adjer> )"
_LISTED = f"(?: {_QUALITY} (?: (?: <comma> | <comma>? <and|but> ) {_QUALITY} ){{0,4}} )"

_FINITE = "<is|are|has|have|does|do|can|verb|verbs|past>"
_VERBS = """(?: <adv>? (?: <does|do|can|would> <not>? <adv>? <verb|be|have|do> | <is|are|has|have> <been>?
    | <verb|verbs|past> ) )"""
_ANYONE = """(?: <i|you|it|they|this|these|there|everything>
    | <the|their|my|this|these> <adj>? <noun|nouns|kin>{1,2} )"""
_NEW_CLAUSE = "(?: <the|this|their|my> <noun|nouns>{1,2} <is|are> | <it|they|there> <is|are|has|have> )"

# A clause ends where its sentence does, or where another starts.
_END = f"""(?= <too>? <stop> | <as> <well> <stop|comma|but> | <but|because>
    | <comma> (?! <a|the>? <degree>? <adj|noun|nouns|name>{{1,3}} <comma|and|or> | <or|not|when|prep> )
    | <and|so> (?: <i|it|they|you|there|this|these|everything|would>
                 | <the|their|my>? <adj|noun|nouns|name>{{1,3}} <is|are>
                 | <the|their|my> <noun|nouns>{{1,2}} {_FINITE} )
    | <and> <adv>? (?: <is|are|has|have|does|do|can|linking> | <verb|verbs|past> <a|the|you|your|my|it|adv> )
    | (?<= <adj|adv|done> ) <and> <adv>? <verb|verbs|past> (?! <stop|comma> )
    | (?<= <adj> ) {_NEW_CLAUSE} | <which> <is> )"""
# It can also be cut short where what follows would not narrow it.
_CUT = """(?= (?<= <adj> ) (?: <when|as> <i|kin> | <especially> | <here> <stop|comma|and|but> )
    | (?<= <so><adj> ) <i|that> | (?<= <enough> ) <that> | (?<= <anything> ) <i> | <prep> <me> <stop|comma|and|but>
    | (?<= <adj|adv> ) <prep> <my>
    | (?<= <past> ) <the> <opener> <noun> | (?<= <noun|nouns> ) <doing> <it|them> <a|adj>
    | <that> <is> <degree>? <adj> <stop> | <comma> <with> )"""

_LAST = """noun|nouns|name|adj|adjer|done|doing|adv|verb|verbs|past|anything|particle|where|it|them|you|this|these
    |enough|prep|bit"""
_INNER = f"""{_LAST}|adjest|the|a|their|my|your|quantity|number|one|they|there|is|are|be|been|has|have|does|do|can|not
    |and|or|as|than|that|what|so|when|degree|plenty"""
_ITEM = "<a|the>? <degree>? <adj|done|noun|nouns|name>{1,3}+"
_WORDS = f"""(?: (?: <comma> {_ITEM} ){{1,4}} <comma>? <and|or> {_ITEM} (?! <is|are|has|have> )
    | (?! (?<! <when|as|than|what> ) {_NEW_CLAUSE} ) <{_INNER}> ){{0,16}}? (?<= <{_LAST}> )"""

TAILS = pattern(f"{_WORDS} {_END}"), pattern(f"{_WORDS} (?: {_END} | {_CUT} )")
"""All that follows a clause's verbs, whole and cut short."""


def _agreeing(be: str, have: str, do: str, verb: str) -> str:
    return f"""<adv>? (?: <{do}|can> <not>? <adv>? <verb|be|have|do> | <{be}> | <{have}> <been|done>?
        | <{do}> (?= <a|the> ) | <{verb}|past> )"""


# The verbs that a clause can start with, by its subject.
SINGULAR = pattern(_agreeing("is", "has", "does", "verbs"))
PLURAL = pattern(_agreeing("are", "have", "do", "verb"))
WRITER = pattern(_VERBS)

SUBJECT = pattern(
    f"""(?: (?P<pronoun> <it|they|this|these|there|you|i|everything> )
        | (?: (?: <quantity> <of>? | <one> <of> ) (?= <the> ) )? (?P<determiner> <the|their|my|this|these> )?
          (?P<topic> <adj|done|doing>{{0,2}}? <noun|name>{{0,2}}? <noun|nouns> )
          (?P<more> <and> <the>? <noun|done>? <noun|nouns> | <prep> <the|this|these>? <noun|name>{{0,2}} <noun|nouns> )?
          (?: <here|there> | <that>? <i> <past|have> (?= <is|are> ) )? )
    (?= <adv>? (?: {_FINITE} | <would> ) (?! (?<= <noun|nouns> ) <is|are|has> ) )"""
)
CONDITION = pattern(
    f"""(?P<condition> <if> <you> (?! <are> (?! <doing|prep> ) ) <{_INNER}>{{2,10}}? (?<= <{_LAST}> ) )
    <comma>? (?= <this|these|it|they|the> <noun|nouns>? <is|are|has|have> | <you> <should|can> )"""
)
ADVICE = pattern("<you> <should> (?= <verb> ) | (?P<bare> (?= <advise> (?! <noun|nouns>? <is|are|past> ) ) )")

# What comes before a clause and between two: "Also,", "I think that", "The best part is that", ", but".
OPENING = pattern(
    f"""(?: <opener|comma|stop>
    | (?: <i>? <think|love> | <the|my> <adv|adjest>? <adj>? <part> <is> ) <that|what>?
      (?= {_NEW_CLAUSE} | <you> <can> | <it> <verbs|does> ) )*"""
)
JOINT = pattern(f"<comma>? <and|but|so|because> | <comma|stop> | (?: (?<= <adj|where> ) | <that> ) (?= {_NEW_CLAUSE} )")
# A clause on another topic is read on its own, so only a contrast, a cause or an effect carries a statement on.
LINK = pattern(
    f"""<comma>? (?P<link> <and|but> | <so|because> (?! {_FINITE} ) )
    (?: (?: (?<= <but> ) <it|they|you> | (?<= <so|because> ) {_ANYONE} ) {_VERBS} | (?<= <but> ) {_QUALITY} )?"""
)
ACTIVITY = pattern("<doing> (?: <a|the> <noun> | <nouns> | <particle> ) (?= <is> <degree>? <adj> )")

# Opinions: "is clean and quiet", "Very clean.", "a very clean room".
QUALITY = pattern(_QUALITY)
QUALITIES = pattern(f"<is|are> {_LISTED} (?: {_END} | {_CUT} | (?= <comma|and> (?! <noun|nouns|adj> ) ) )")
BARE_QUALITIES = pattern(f"{_LISTED} (?: {_END} | {_CUT} )")
DESCRIBED = pattern(
    """(?P<qualities> (?: <degree>? <adj> <comma|and>{0,2} ){0,2} <degree>? <adj> ) <bit>?
    (?P<topic> <noun>? <noun|nouns> ) (?! <noun|nouns|name> )"""
)

SECOND_TOPIC = pattern("<and> (?P<topic> <noun>? <noun|nouns> ) <stop|comma>")
FAVOURITE = pattern(
    f"""(?: <i> <would|is|are>? )? <degree>? (?P<verb> <love|recommend|advise> | <adj|done> (?= <with> ) ) <with>?
    <the|their> (?P<topic> <adj|done>? <noun|name>{{0,2}} <noun|nouns> )
    (?: <here|and|comma> | <of> <this|these> | <as> <well> | {_END} | {_CUT} )"""
)
SUPERLATIVE = pattern(
    """(?: <this|it|they> <is|are|has|have> )? <the>? (?P<verb> <adjest> )
    (?P<topic> <noun>? <noun|nouns> ) (?: <stop|where|i> | <adv> <stop|comma> | <with> <the>? <noun|name> )"""
)
"""As in "the best pie in town"."""
TERSE = pattern(
    f"""<the>? (?P<topic> <noun>?? (?! <linking> ) <noun|nouns> )
    (?P<qualities> {_QUALITY} (?: <and> {_QUALITY} )? ) <stop|comma>"""
)
"""As in "Staff very friendly"."""

THING = pattern("<the|their> (?P<topic> <noun>? <noun|nouns> ) (?! (?! <verb|verbs> ) <noun|nouns|name> | <of> )")
NAME = pattern("<adj|name>? <noun>?? <noun|nouns> (?! (?! <verb|verbs> ) <noun|nouns> )")
IDLE_IT = pattern(f"<is|linking> {_QUALITY} <to> <verb|have> <it|a|the|my|your|noun|nouns|quantity>")
"""As in "it is hard to find the switch", where "it" means nothing."""
LOOSE_END = pattern(
    """^ <is|are> (?: .* <and> <the> <noun|nouns>{1,2} $
    | (?! .* (?! <to> ) <prep> ) <degree>* <adj> .* <and> <adj> (?: <to> <verb> )?
      (?! <verb|adj|adv> ) <noun|nouns> $
    | <a> .* <noun|nouns> <and> (?! <noun|nouns|done> ) <adj> $ )
    | ^ <linking> <degree>? <adj|adv> <and> <a>"""
)
"""As in "is a nice coat and the fit", "is easy to use and good size" and "works well and a great size"."""
ORDERED = pattern("<i> <past|have> <the|their> (?P<topic> <adj|done>? <noun|name>{0,2} <noun|nouns> ) $")
