"""Splitting of cleaned text. Every part is a verbatim substring of what was given."""

import re

_STOP = re.compile(r"""[.!?…。！？\n](?:(?<=[.!?…])["')]{0,2}( +)|(?<=[。！？])()|(?<=\n))""")
_ABBREVIATION = re.compile(r"(?:\b(?:mrs?|ms|dr|st|mt|ft|vs|approx|oz|lbs?|e\.g|i\.e|u\.s)|\.m)\.$", re.IGNORECASE)
_CONTRAST = "but|however|although|whereas"
_SUBJECT = r"""(?:i|we|they|it|you|there)\b
    | (?:the|their|our|my)\ (?:[\w'-]{1,30}\ ){1,3}(?:is|are|was|were|has|have|had)(?:n't)?\b"""
# Each choice starts with one plain character, so the search skips all others.
_CLAUSE_BREAK = re.compile(
    rf"""
      ;\ | \.\.+\ ?
    | ,\ (?:(?:{_CONTRAST}|yet|though|while),?\ (?!also\b) | (?:and\ |so\ )?(?={_SUBJECT}))
    | \ (?=[-abhw])(?:-{{1,2}}\ | (?:{_CONTRAST}),?\ (?!also\b) | and\ (?={_SUBJECT}))
    """,
    re.IGNORECASE | re.VERBOSE,
)
_HAS_WORD = re.compile(r"\w")
_HAS_VERB = re.compile(r"\b(?:is|are|was|were|ha[sd]|have|\w{3,20}ed|i|we|they|it|you)(?:n't)?\b", re.IGNORECASE)


def split_sentences(text: str) -> list[str]:
    """The sentences that hold a word, each with its closing punctuation."""
    sentences, start = [], 0
    for stop in _STOP.finditer(text):
        end = stop.start(stop.lastindex or 0)
        if stop[1] and _ABBREVIATION.search(text, max(start, end - 8), end):
            continue
        sentences.append(text[start:end])
        start = stop.end()
    sentences.append(text[start:])
    return [sentence.strip() for sentence in sentences if _HAS_WORD.search(sentence)]


def split_clauses(sentence: str) -> list[str]:
    """The parts that can each hold their own opinion, less the words that join them and the closing stop."""
    clauses, start = [], 0
    for joint in _CLAUSE_BREAK.finditer(sentence):
        # "The soup and the bread were cold" has one subject of two parts.
        if joint[0].lower() == " and " and not _HAS_VERB.search(
            sentence, max(start, joint.start() - 200), joint.start()
        ):
            continue
        clauses.append(sentence[start : joint.start()])
        start = joint.end()
    clauses.append(sentence[start:])
    return [clause.strip(" ,.!") for clause in clauses if _HAS_WORD.search(clause)]
