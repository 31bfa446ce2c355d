"""Build text/lexicon.tsv.xz: the words that reviews use, with their parts of speech and corpus statistics.

    python models/recipes/build_lexicon.py SPACY_MODEL WORD_LIST CORPUS.jsonl.xz...

Needs spacy, its en_core_web_sm model (MIT) for the parts of speech, faker (MIT) for first names, and a list of
correct spellings: Debian's wamerican and wbritish (SCOWL), joined.
"""

import importlib
import json
import lzma
import re
import sys
from collections import Counter, defaultdict
from itertools import islice
from pathlib import Path

import spacy

OUT = Path(__file__).parents[1] / "streamer_models/text/lexicon.tsv.xz"
WORD = re.compile(r"[A-Za-z]+(?:['-][A-Za-z]+)*")
SENTENCE_END = re.compile(r"(?<=[.!?])\s+")
PERSONAL = {"i", "my", "me", "we", "our", "us", "i'm", "i've", "he", "she", "his", "her"}
ROLE = re.compile(
    r"\b(?:server|waiter|waitress|bartender|manager|owner|named|[Aa]sk for|[Tt]hanks to|[Tt]hank you),? ([A-Z][a-z]+)"
)
PREDICATE = re.compile(
    r"\b(?:is|are|was|were|it's) (?:very |really |so |too |always |a bit )?([a-z-]+)(?=[.,!]| and| but)"
)
LAST = re.compile(r"([a-z-]+)[.!]")
TAGS = {
    "NN": "noun",
    "NNS": "nouns",
    "JJ": "adj",
    "JJR": "adjer",
    "JJS": "adjest",
    "RB": "adv",
    "RBR": "adjer",
    "VB": "verb",
    "VBP": "verb",
    "VBZ": "verbs",
    "VBD": "past",
    "VBN": "done",
    "VBG": "doing",
}
LOCALES = ["en_US", "en_GB", "en_IE", "en_IN", "en_NZ", "es_MX", "es_ES", "it_IT", "fr_FR", "de_DE", "pt_BR"]
LEAST_USES, TAGGED_USES, REVIEWS_PER_FILE = 6, 14, 150_000


def read(paths):
    for path in paths:
        with lzma.open(path, "rt", encoding="utf-8") as lines:
            for line in islice(lines, REVIEWS_PER_FILE):
                row = json.loads(line)
                yield row["text"].replace("’", "'"), row["rating"]


def first_names():
    names = set()
    for locale in LOCALES:
        provider = importlib.import_module(f"faker.providers.person.{locale}").Provider
        names.update(name.lower() for name in provider.first_names if name.isalpha() and name.isascii())
    return names


def main(model, word_list, *paths):
    correct = {
        word for word in Path(word_list).read_text().split() if word.isascii() and word.isalpha() and word.islower()
    }
    uses, lower, upper, personal, low, high, after_role, sampled = (Counter() for _ in range(8))
    predicate, last, spellings = (Counter() for _ in range(3))
    sample, sentences = [], Counter()
    for text, rating in read(paths):
        after_role.update(name.lower() for name in ROLE.findall(text))
        predicate.update(PREDICATE.findall(text))
        last.update(LAST.findall(text))
        for sentence in SENTENCE_END.split(text):
            cased = WORD.findall(sentence)
            words = [word.lower() for word in cased]
            uses.update(words)
            lower.update(word for word in cased if word.islower())
            if not sentence.isupper():
                spellings.update(word for word in cased[1:] if not word.islower())
            if not PERSONAL.isdisjoint(words):
                personal.update(words)
            if rating and not 2 < rating < 4:
                (low if rating <= 2 else high).update(words)
            sentences["all"] += 1
            wanted = sentences["all"] % 80 == 0 or any(sampled[w] < TAGGED_USES and lower[w] > 2 for w in words)
            if wanted and 4 <= len(words) <= 18 and sentence[0].isupper():
                sample.append(sentence)
                sampled.update(words)
    spelling = {}
    for word, count in spellings.most_common():
        spelling.setdefault(word.lower(), word)
        upper[word.lower()] += count
    tags, lemmas = defaultdict(Counter), defaultdict(Counter)
    for document in spacy.load(model, exclude=["parser", "ner"]).pipe(sample, batch_size=256):
        for token in document:
            if token.text.islower() or token.i == 0:
                tags[token.lower_][TAGS.get(token.tag_, "other")] += 1
                lemmas[token.lower_][token.lemma_.lower()] += 1
    names, total, balance = first_names(), uses.total(), high.total() / low.total()
    with lzma.open(OUT, "wt", encoding="utf-8") as out:
        print("lexicon 1", file=out)  # text/lexicon.py describes the columns
        for word in sorted(names | correct | {word for word, count in uses.items() if count >= LEAST_USES}):
            if uses[word] < LEAST_USES and word not in names:  # only its spelling is known
                print(word, "", "", 1, 0, 50, 50, 0, 0, sep="\t", file=out)
                continue
            seen = tags[word]
            kinds = [tag for tag, count in seen.most_common() if count >= 0.1 * seen.total() and tag != "other"]
            lemma = lemmas[word].most_common(1)[0][0] if lemmas[word] else word
            if upper[word] >= 0.9 * lower[word]:
                is_person = word in names or after_role[word] >= max(2, 0.02 * uses[word])
                kinds, lemma = ["person" if is_person else "name"], spelling.get(word, word.title())
            elif word in names:
                kinds.append("person")
            praise = (high[word] + 5 * balance) / (high[word] + (low[word] + 10) * balance)
            shares = [(personal[word] + 2) / (uses[word] + 4), praise]
            shares += [counts[word] / (uses[word] + 2) for counts in (predicate, last)]
            figures = round(1e7 * uses[word] / total), *(round(100 * share) for share in shares)
            print(
                word,
                ",".join(kinds),
                "" if lemma == word else lemma,
                int(word in correct),
                *figures,
                sep="\t",
                file=out,
            )


if __name__ == "__main__":
    main(*sys.argv[1:])
