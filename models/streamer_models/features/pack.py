"""Feature packs: TOML files that say what to look for in one domain's reviews."""

import json
import re
import tomllib
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Annotated, Any

import msgspec
import tomlkit
from msgspec import Meta, Struct

from streamer_models.errors import ModelError
from streamer_models.words.tokens import words

VERSION = 1
GENERAL = "general"
BUNDLED = {path.stem: path for path in sorted(Path(__file__).with_name("packs").glob("*.toml"))}

Phrase = tuple[str, ...]
Phrases = str | list[str]
"""A list, or one string with commas between the phrases."""
Learned = dict[str, dict[str, float]]
"""For each feature, how strongly each word points to it, from 0 to 1."""

_Name = Annotated[str, Meta(min_length=1, max_length=80)]
_WEIGHTED = re.compile(r"([^\s:]+):(100|\d\d?)")
_MOST_GAPS = 6


class Feature(Struct, forbid_unknown_fields=True, frozen=True):
    keywords: Phrases
    hints: Phrases = ""
    part_of: str | None = None


class Alert(Struct, forbid_unknown_fields=True, frozen=True):
    reports: Annotated[list[str], Meta(min_length=1)]
    unless: list[str] = []
    denials: list[str] = []


class Pack(Struct, forbid_unknown_fields=True, frozen=True):
    version: int
    name: _Name
    features: Annotated[dict[_Name, Feature], Meta(min_length=1, max_length=200)]
    ignore: Phrases = ""
    alerts: dict[_Name, Alert] = {}
    general_alerts: list[str] = []
    learned: dict[str, str] = {}

    def all_alerts(self) -> dict[str, Alert]:
        return {name: bundled_pack(GENERAL).alerts[name] for name in self.general_alerts} | self.alerts

    def learned_weights(self) -> Learned:
        return {
            feature: {word: int(percent) / 100 for word, percent in _WEIGHTED.findall(line)}
            for feature, line in self.learned.items()
        }

    def with_learned(self, learned: Learned) -> "Pack":
        lines = {
            feature: " ".join(f"{word}:{round(100 * weight)}" for word, weight in weights.items())
            for feature, weights in learned.items()
        }
        return msgspec.structs.replace(self, learned=lines)


def phrases(listed: Phrases) -> list[Phrase]:
    parts = listed.split(",") if isinstance(listed, str) else listed
    return [tuple(found) for part in parts if (found := words(part))]


def read_pack(source: str | Path) -> Pack:
    """From a bundled pack's name, a pack file, or a JSON object of feature to keywords, in a file or inline."""
    return _check(_read_document(source).unwrap(), source)


@cache
def bundled_pack(name: str) -> Pack:
    return _check(tomllib.loads(BUNDLED[name].read_text("utf-8")), name)


def write_pack(pack: Pack, source: str | Path, out: Path) -> None:
    """Write `source` as its author laid it out, with the name and the learned weights of `pack`."""
    document = _read_document(source)
    document["name"], document["learned"] = pack.name, pack.learned
    try:
        out.write_text(document.as_string(), "utf-8")
    except OSError as error:
        raise ModelError(f"Cannot write {out}: {error.strerror}. Choose another path.") from error


def _read_document(source: str | Path) -> tomlkit.TOMLDocument:
    try:
        if isinstance(source, str) and source.lstrip().startswith("{"):
            return _from_keywords("custom", source)
        path = BUNDLED.get(source.lower(), Path(source)) if isinstance(source, str) else source
        text = path.read_text("utf-8-sig")
        return _from_keywords(path.name.partition(".")[0], text) if path.suffix == ".json" else tomlkit.parse(text)
    except OSError as error:
        raise ModelError(
            f"Cannot read the feature pack {source}: {error.strerror}. "
            f"Give a pack file, a JSON object of feature to keywords, or one of {', '.join(BUNDLED)}."
        ) from error
    except (ValueError, RecursionError, tomlkit.exceptions.TOMLKitError, msgspec.ValidationError) as error:
        raise _unusable(source, str(error)) from error


def _from_keywords(name: str, text: str) -> tomlkit.TOMLDocument:
    keywords = msgspec.convert(json.loads(text), dict[str, Phrases])
    features = {feature: {"keywords": listed} for feature, listed in keywords.items()}
    return tomlkit.parse(tomlkit.dumps({"version": VERSION, "name": name, "features": features}))


def _check(content: dict[str, Any], source: str | Path) -> Pack:
    if content.get("version") != VERSION:
        raise _unusable(source, f"its version is {content.get('version')!r}, and this release reads {VERSION}")
    try:
        pack = msgspec.convert(content, Pack)
    except msgspec.ValidationError as error:
        raise _unusable(source, str(error)) from error
    for fault in _faults(pack):
        raise _unusable(source, fault)
    return pack


def _faults(pack: Pack) -> Iterator[str]:
    for name, feature in pack.features.items():
        if not phrases(feature.keywords):
            yield f"feature {name!r} has no keyword"
        whole = pack.features.get(feature.part_of or "")
        if feature.part_of is not None and (whole is None or whole.part_of is not None):
            yield f"part_of in feature {name!r} must name a feature that is not itself a part"
    for name in pack.general_alerts:
        if name not in bundled_pack(GENERAL).alerts:
            yield f"{name!r} is not among the general alerts ({', '.join(bundled_pack(GENERAL).alerts)})"
    for name, alert in pack.alerts.items():
        for pattern in (*alert.reports, *alert.unless, *alert.denials):
            slots = pattern.split() or ["*"]
            if "*" in (slots[0], slots[-1]) or slots.count("*") > _MOST_GAPS:
                yield f"{pattern!r} in alert {name!r} must start and end with a word, and hold at most {_MOST_GAPS} '*'"
            if not all(words(choice) for slot in slots if slot != "*" for choice in slot.split("|")):
                yield f"{pattern!r} in alert {name!r} has a choice without a word"
    for name, line in pack.learned.items():
        if not all(map(_WEIGHTED.fullmatch, line.split())):
            yield f"the learned weights of {name!r} must be word:percent pairs"


def _unusable(source: str | Path, fault: str) -> ModelError:
    return ModelError(f"The feature pack {str(source)[:200]} cannot be used: {fault}. Correct it and run again.")
