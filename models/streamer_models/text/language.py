"""Whether a text is English, the one language that the models read."""

import re

from streamer_models.text.lexicon import word_set
from streamer_models.text.per_token import PerToken

_words_of = PerToken[str](re.compile(r"[^\W\d_]+").findall).of
_ENGLISH = word_set(
    "the and is was are were it this to of for with but not very i my we they you have had that good great"
)
_FOREIGN = word_set(
    """el la los las es muy y que una pero por para con del estaba bien le les et est très une pas des du je nous
    mais avec der das und ist sehr nicht ein eine ich wir zu mit il di che molto è non ottimo não muito bom uma com
    het een en van niet heel och är det inte og er ikke jest nie bardzo się bir ve çok dan yang tidak sangat ang ng
    de un se lo hai bahut nahi excelente buena bueno gut"""
)


def is_english(text: str) -> bool:
    """Judged by the function words near its start. A few words with no sign of another language pass."""
    words = set(_words_of(text[:300].lower()))
    if not words or (not text.isascii() and sum(map(str.isascii, words)) < 0.75 * len(words)):
        return False
    english, foreign = len(words & _ENGLISH), len(words & _FOREIGN)
    return english > foreign or (foreign == 0 and len(words) < 20)
