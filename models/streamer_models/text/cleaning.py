"""Raw review text to plain text, in which a line break is a sentence break."""

import html
import re
import unicodedata

_BREAK_TAG = re.compile(r"</?(?:br|p|div|li|ul|ol|h[1-6])\b[^<>]{0,200}>|(?:\\r)?\\n|\[/?\*\]", re.IGNORECASE)
_SCRIPT = re.compile(r"<(script|style)\b[^<>]{0,200}>[^<]{0,2000}</\1>", re.IGNORECASE)
_TAG = re.compile(r"</?[a-z][^<>]{0,500}>|\[/?(?:b|i|u|url|img|quote)\b[^\[\]]{0,200}\]|\*\*+|__+|`+", re.IGNORECASE)
_LINK = re.compile(r"\[\[[A-Z]{4,10}:\w{1,40} ?([^\[\]]{0,200})\]\]|\[([^\[\]]{1,200})\]\([^()\s]{1,500}\)")
_BULLET = re.compile(r"\A(?:(?:[-*+•·>#]{1,4}|\d{1,2}[.)]) +|[-*•·](?=[A-Za-z]))")
_LOST_BREAK = re.compile(r"([.!?])(?<=[a-z)%][.!?]|[.!?]{2})(?=[A-Z][a-z]|I[ ']|A )")
_SPACE_BEFORE_STOP = re.compile(r" (?=[.,!?;:]+(?: |$))")
_INVISIBLE = re.compile(
    "[\x00-\x08\x0e-\x1f\x7f-\x9f\xad\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff\ud800-\udfff]"
)
_PUNCTUATION = str.maketrans("‘’“”„–—", '\'\'"""--')
_CUT_OFF = re.compile(r"(?:…|\.\.\.) ?\(?(?:[Rr]ead |[Ss]ee |[Ss]how )?[Mm]ore\)?$|…$| \.\.\.$")
_TRANSLATED, _ORIGINAL = "(Translated by Google)", "(Original)"


def clean(raw: str) -> str:
    """Drop markup, a translation's wrapper and original, and a cut-off last sentence; restore lost breaks."""
    text = raw
    if _TRANSLATED in text:
        text = text.partition(_TRANSLATED)[2].partition(_ORIGINAL)[0]
    text = html.unescape(html.unescape(text))  # scrapers often escape twice
    if "<" in text or "[" in text or "\\" in text or "**" in text or "__" in text or "`" in text:
        text = _TAG.sub("", _LINK.sub(r"\1\2", _BREAK_TAG.sub("\n", _SCRIPT.sub(" ", text))))
    if not text.isprintable():
        text = _INVISIBLE.sub("", text)
    if not text.isascii():
        text = unicodedata.normalize("NFC", text).translate(_PUNCTUATION)
    lines = (_BULLET.sub("", " ".join(line.split())) for line in text.splitlines())
    text = _LOST_BREAK.sub(r"\1 ", "\n".join(line for line in lines if line))
    if cut := _CUT_OFF.search(text, max(0, len(text) - 20)):
        text = text[: max(text.rfind(stop, 0, cut.start()) for stop in (". ", "! ", "? ", "\n")) + 1].rstrip()
    return _SPACE_BEFORE_STOP.sub("", text)
