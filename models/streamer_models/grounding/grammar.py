"""The clauses that a summary may hold, as patterns over words' symbols. What they do not match is not printed."""

from streamer_models.grounding.words import pattern

# "always not very clean"; "clean, quiet and cheap"; and the looser "clean, quiet"
_QUALITY = "(?: (?: (?! <adj> ) <adv> )? <not>? (?: <a><bit> | <degree> ){0,2} <adj|adjer> )"
_QUALITIES = f"(?: {_QUALITY} (?: (?: <comma> {_QUALITY} ){{0,3}} <comma>? <and|but> {_QUALITY} ){{0,2}} )"
_LISTED = f"(?: {_QUALITY} (?: (?: <comma> | <comma>? <and|but> ) {_QUALITY} ){{0,4}} )"

# "the two big outside pockets"
_DETERMINER = """(?: <quantity>? <the|their|your|my> <number>? | <a> <number|quantity>? | <this|these>
    | <degree>? <quantity> | <number> )"""
_NOMINAL = """(?: <degree>? <adj|adjer|adjest|done|doing> (?: <comma|and> (?= <adj> ) )? ){0,3}
    <noun|name>{0,2} <noun|nouns|name>"""
_THING = f"(?> {_DETERMINER}? {_NOMINAL} | <quantity>? <anything> | <this|these> )"
_THINGS = f"(?: {_THING} (?: (?: <comma> {_THING} ){{0,4}} <comma>? <and|or> {_THING} )? )"
_OBJECT = f"(?: <it|them|you> | {_THINGS} )"

_FINITE = "<is|are|has|have|does|do|can|verb|verbs|past>"
_VERBS = """(?: <adv>? (?: <does|do|can|would> <not>? <adv>? <verb|be|have|do> | <is|are|has|have> <been>?
    | <verb|verbs|past> ) )"""
_ANYONE = """(?: <i|you|it|they|this|these|there|everything>
    | <the|their|my|this|these> <adj>? <noun|nouns|kin>{1,2} )"""
_NEW_CLAUSE = "(?: <the|this|their|my> <noun|nouns>{1,2} <is|are> | <it|they|there> <is|are|has|have> )"

# A clause ends where its sentence does, where another starts, or where what follows can be dropped harmlessly.
_END = f"""(?= <too>? <stop> | <as> <well> <stop|comma|but> | <but|because>
    | <comma> (?! <a|the>? <degree>? <adj|noun|nouns|name>{{1,3}} <comma|and|or> | <or|not|when|prep> )
    | <and|so> (?: <i|it|they|you|there|this|these|everything|would>
                 | <the|their|my>? <adj|noun|nouns|name>{{1,3}} <is|are>
                 | <the|their|my> <noun|nouns>{{1,2}} {_FINITE} )
    | <and> <adv>? (?: <is|are|has|have|does|do|can|linking> | <verb|verbs|past> <a|the|you|your|my|it|adv> )
    | (?<= <adj|adv|done> ) <and> <adv>? <verb|verbs|past> (?! <stop|comma> )
    | (?<= <adj> ) (?: <when|as> <i|kin> | {_NEW_CLAUSE} | <especially> | <here> <stop|comma|and|but> )
    | (?<= <enough> ) <that> | (?<= <anything> ) <i>
    | <prep> <me> <stop|comma|and|but> | (?<= <adj|adv> ) <prep> <my> | <which> <is>
    | (?<= <past> ) <the> <opener> <noun> | (?<= <noun|nouns> ) <doing> <it|them> <a|adj>
    | <that> <is> <degree>? <adj> <stop> )"""

# "for the price", "to carry around", "than expected", "here"
_ADJUNCT = f"""(?:
      (?: <particle>? <prep> (?: <doing> | <what> <you> <verb> <prep> )?
        | <to> <adv>? <verb|have|do> (?: <and|or> <verb> )?
        | (?<= <noun|nouns> ) (?: <that> <verb|verbs|has|have> | <done> <prep> )
        | <as> (?= <a> ) | <than> | <when|so|that> <you> (?: <can|do> <not>? )? <verb|have> )
      {_OBJECT} (?: (?<= <it> ) <adj> )?
    | <to> <adv>? <verb> <particle>? (?: <and|or> <verb> )? | <to> <be> (?: {_QUALITY} | <done> ) | <prep> <doing>
    | <prep>? <what> <you|it> <verb|is> <prep>? | <as|than> (?: <i>? <done|past> | <it> <verbs> )
    | (?: (?<= <noun> ) <that> <is> | (?<= <nouns> ) <that> <are> | <when> <it> <is> ) {_QUALITIES}
    | <enough> (?= <to|prep|that> ) | <where> | (?<! <adj> ) <degree>? <adv>
    | (?<= <verb|verbs|past|done|doing|it|them> ) <particle> )"""
_AFTER_BE = f"""(?: <not>? <well>? <worth> (?: <it> | <doing> | {_THING} )
    | (?: <a> <noun> (?= <adjer> ) )? {_QUALITIES} <enough>?
    | <not>? <adv>? (?: <one> <of> )? (?= {_DETERMINER} | <plenty|anything> | <adj> <measure> ) {_THINGS}
    | <not>? <degree|adv>{{0,2}} <done> | <not>? <adv>? (?= <prep> ) )"""
_AFTER_VERB = f"""(?: (?<= <linking> ) {_QUALITIES} | (?<= <causing> ) {_OBJECT} {_QUALITIES}
    | (?<= <tending> ) (?: <to> | <you> ) <verb|do|have> {_OBJECT}? | (?<= <lasting> ) <doing> {_OBJECT}?
    | <you|particle>? {_OBJECT} | <a> <bit> | )"""

TAIL = pattern(
    f"""(?: (?<= <is|are|be|been> ) {_AFTER_BE} | (?<! <is|are|be|been> ) {_AFTER_VERB} ) {_ADJUNCT}{{0,3}}
    (?<= <noun|nouns|name|adj|adjer|done|doing|adv|verb|verbs|past|anything|particle|where
         |it|them|you|this|these|enough> ) {_END}"""
)
"""All that follows a clause's verbs."""


def _agreeing(be: str, have: str, do: str, verb: str) -> str:
    return f"""<adv>? (?: <{do}|can> <not>? <adv>? <verb|be|have|do> | <{be}> | <{have}> <been|done>?
        | <{do}> (?= <a|the> ) | <{verb}|past> )"""


# The verbs that a clause can start with, by its subject.
SINGULAR = pattern(_agreeing("is", "has", "does", "verbs"))
PLURAL = pattern(_agreeing("are", "have", "do", "verb"))
WRITER = pattern(_VERBS)

SUBJECT = pattern(
    f"""(?: (?P<pronoun> <it|they|this|these|there|you|i|everything> )
        | (?: <quantity> <of>? (?= <the> ) )? (?P<determiner> <the|their|my|this|these> )?
          (?P<topic> <adj|done|doing>{{0,2}}? <noun|name>{{0,2}}? <noun|nouns> )
          (?P<more> <and> <the>? <noun>? <noun|nouns> | <prep> <the|this|these>? <noun|name>{{0,2}} <noun|nouns> )?
          (?: <here|there> | <that>? <i> <past|have> (?= <is|are> ) )? )
    (?= <adv>? (?: {_FINITE} | <would> ) (?! (?<= <noun|nouns> ) <is|are|has> ) )"""
)
CONDITION = pattern(
    f"""(?P<condition> <if> <you> (?: <are> <doing> <prep> | <verb|have> (?: <to> <verb|have> )? )
        {_THINGS}? (?: <prep> {_THING} )? )
    <comma>? (?= <this|these|it|they|the> <noun|nouns>? <is|are|has|have> )"""
)

# What comes before a clause and between two: "Also,", "I think that", "The best part is that", ", but".
OPENING = pattern(
    f"""(?: <opener|comma|stop>
    | (?: <i>? <think|love> | <the> <adv|adjest>? <adj>? <part> <is> ) <that>? (?= {_NEW_CLAUSE} | <you> <can> ) )*"""
)
JOINT = pattern(f"<comma>? <and|but|so|because> | <comma|stop> | (?: (?<= <adj|where> ) | <that> ) (?= {_NEW_CLAUSE} )")
# A clause on another topic is read on its own, so only a contrast, a cause or an effect carries a statement on.
LINK = pattern(
    f"""<comma>? (?P<link> <and|but> | <so|because> (?! {_FINITE} ) )
    (?: (?: (?<= <but> ) <it|they|you> | (?<= <so|because> ) {_ANYONE} ) {_VERBS} )?"""
)
ACTIVITY = pattern("<doing> (?: <a|the> <noun> | <nouns> | <particle> ) (?= <is> <degree>? <adj> )")

# Opinions: "is clean and quiet", "Very clean.", "a very clean room".
QUALITY = pattern(_QUALITY)
QUALITIES = pattern(f"<is|are> {_LISTED} (?: {_END} | (?= <comma|and> (?! <noun|nouns|adj> ) ) )")
BARE_QUALITIES = pattern(f"{_LISTED} {_END}")
DESCRIBED = pattern(
    """(?P<qualities> (?: <degree>? <adj> <comma|and>{0,2} ){0,2} <degree>? <adj> ) <bit>?
    (?P<topic> <noun>? <noun|nouns> ) (?! <noun|nouns|name> )"""
)

SECOND_TOPIC = pattern("<and> (?P<topic> <noun>? <noun|nouns> ) <stop|comma>")
FAVOURITE = pattern(
    f"""(?: <i> <would>? )? <degree>? (?P<verb> <love|recommend|advise> )
    <the|their> (?P<topic> <adj|done>? <noun|name>{{0,2}} <noun|nouns> ) (?: <here|and|comma> | {_END} )"""
)

THING = pattern("<the|their> (?P<topic> <noun>? <noun|nouns> ) (?! (?! <verb|verbs> ) <noun|nouns|name> | <of> )")
NAME = pattern("<adj|name>? <noun>?? <noun|nouns> (?! (?! <verb|verbs> ) <noun|nouns> )")
IDLE_IT = pattern(f"<is|linking> {_QUALITY} <to> <verb|have> <it|a|the|my|your|noun|nouns|quantity>")
"""As in "it is hard to find the switch", where "it" means nothing."""
LOOSE_END = pattern(
    """^ <is|are> (?: <a> <bit|noun> $ | .* <and> <the> <noun|nouns>{1,2} $
    | (?! .* (?! <to> ) <prep> ) <degree>* <adj> .* <and> <adj> (?: <to> <verb> )? (?! <verb|adj|adv> ) <noun|nouns> $
    | <degree>* <adj> (?: <to> <verb> )? <comma> <adj> (?! <adj> ) <noun|nouns> )"""
)
"""As in "is a nice coat and the fit" and "is easy to use and good size"."""
ORDERED = pattern("<i> <past|have> <the|their> (?P<topic> <adj|done>? <noun|name>{0,2} <noun|nouns> ) $")
PLAIN = pattern(
    f"""<adv>? (?: <is|are|linking> {_QUALITY} | <linking> <degree>? <adv|prep> | <does|do|can> <not> <verb>
    | <is|are> (?: <well> <done> | <not>? <degree>? <worth> | <prep|plenty> | <a> <degree>? <adj> )
    | <has|have> <a|adj|plenty|number> )"""
)
