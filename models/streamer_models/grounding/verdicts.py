"""What a reviewer concludes of the entity as a whole: to recommend it, come back, buy it again, or love it."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from streamer_models.grounding.words import Word

_VERDICT = re.compile(
    r"""(?:(?:i|we)\ )?(?P<will>(?:would|will|am|are)\ |(?:do|can)\ )?(?P<denied>not\ |never\ |cannot\ )?
    (?:(?:highly|really|strongly|so|surely|probably|gladly|always|ever)\ )*
    (?: (?P<recommend>recommend)(?:$|\ (?=to\ (?:any|every|all)|for\ )|\ (?P<what>it|them|this|these)\b\ ?(?P<noun>\w*))
      | (?P<love>loved?)\ (?P<loved>it|them|this|these)\b\ ?(?P<named>\w*)
      | (?P<back>(?:be\ )?(?:be|come|coming|go|going)\ back|return(?:ing)?(?=$|\ again|\ soon|\ here|\ for))
      | (?P<again>(?:buy|purchase|order|use)\ (?:(?:it|them|this|these)\ )?again)
      | (?P<stay>(?:stay|eat|come|go)\ (?:(?:here|there|at\ this\ \w+)\ )?again) )""",
    re.VERBOSE,
)


class Verdict(NamedTuple):
    """`key` is "recommend", "love", "back" or "again", after "!" if it is denied. `noun` follows a "this"."""

    key: str
    noun: str = ""


def verdicts_of(clause: Sequence[Word], on_entity: bool) -> Iterator[Verdict]:
    """`on_entity` is whether "it" would mean the entity."""
    said = " ".join([word.text for word in clause])
    if not (match := _VERDICT.match(said)) or said.endswith(("enough", "more")):
        return
    mark, pronoun = "!" * bool(match["denied"]), match["what"] or match["loved"]
    if pronoun in ("it", "them") and not on_entity:
        return
    if match["recommend"] or (match["love"] and not mark):
        after = [word for word in clause if word.text == (match["noun"] or match["named"])]
        named = pronoun in ("this", "these") and after
        yield Verdict(mark + ("love" if match["love"] else "recommend"), after[0].key if named else "")
    elif match["will"] or match["denied"] == "never ":
        yield Verdict(mark + ("again" if match["again"] else "back"))
