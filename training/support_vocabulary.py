"""Learns the nouns of the law, how much each one says, and which ones are told apart.

Run with WONJANG_HOME set: python -m training.support_vocabulary
"""

import math
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import combinations

from training.support_examples import Example, court_sentences
from wonjang.checking.found import FoundArticle
from wonjang.checking.support_weights import FOLDER
from wonjang.corpus.store import Corpus
from wonjang.grounding.words import Usage, Vocabulary
from wonjang.settings import load_settings

NOUNS = 15_000
_WORD = re.compile("[가-힣]+")
_NOUN_ENDINGS = (("을", "를"), ("의", "에", "에서", "와", "과", "으로", "로"))
_VERB_ENDINGS = (("하는", "되는", "한", "된"), ("하여", "한다", "된다", "하고", "하지", "하게", "히"))
_ADVERB_ENDINGS = (("적",), ("적으로", "적인"))
_MANNER_ENDINGS = (("의",), ("로", "으로"))  # 허위의, 허위로
_DEFINED = re.compile(r'^["“]([가-힣]{3,12})["”](?:이?란|이?라 함은)', re.MULTILINE)
_ALTERNATIVES = re.compile(r"(?<![가-힣])([가-힣]{3,10})(?: 또는 | 및 |ㆍ)(?=([가-힣]{3,14}))")
_PRIOR_SIGHTINGS = 6


def texts(corpus: Corpus) -> Iterator[str]:
    for law in corpus.laws():
        for article in corpus.articles(law.versions[-1]):
            yield "\n".join(clause.text for clause in article.clauses)
    for decision in corpus.decisions(opinions=False):
        if decision.holdings:
            yield f"{decision.issues} {decision.holdings}"


def nouns(words: Counter[str]) -> Counter[str]:
    """A noun is seen with two kinds of ending that no verb stem takes both of."""
    found: Counter[str] = Counter()
    for first, second in (_NOUN_ENDINGS, _VERB_ENDINGS, _ADVERB_ENDINGS, _MANNER_ENDINGS):
        stems = {word.removesuffix(ending) for word in words for ending in first if word.endswith(ending)}
        for stem in stems:
            counts = [sum(words[stem + ending] for ending in endings) for endings in (first, second)]
            if len(stem) > 1 and min(counts) >= max(2, sum(counts) / 300):
                found[stem] = max(found[stem], sum(counts) + words[stem])
    return found


def simple_nouns(counts: Counter[str]) -> list[str]:
    """Those that are not two others joined, so that 손해배상 and 손해 배상 are cut alike."""

    def joined(word: str) -> bool:
        halves = ((word[:cut], word[cut:]) for cut in range(2, len(word) - 1))
        plural = word[-1] in "들등" and word[:-1] in counts
        return plural or len(word) > 6 or any(head in counts and tail in counts for head, tail in halves)

    return [word for word, _ in sorted(counts.items(), key=lambda row: (-row[1], row[0])) if not joined(word)][:NOUNS]


def usage_of(kept: list[str], words: Counter[str], documents: int, cited: Iterable[Example]) -> dict[str, Usage]:
    vocabulary = Vocabulary(dict.fromkeys(kept, Usage(0, 0)))
    frequency: Counter[str] = Counter()
    for word, count in words.items():
        for term in vocabulary.cut(word)[0] if count > 1 else ():
            frequency[term.text] += count
    used: Counter[str] = Counter()
    taken: Counter[str] = Counter()
    for example in cited:
        if isinstance(example.source, FoundArticle):
            source = example.source.article.text()
            terms = {term.text for word in _WORD.findall(example.statement) for term in vocabulary.cut(word)[0]}
            used.update(terms)
            taken.update(term for term in terms if term in source)
    usual = taken.total() / used.total()
    return {
        word: Usage(
            rarity=min(1.0, max(0.0, math.log(documents / (frequency[word] + 20)) / math.log(documents / 20))),
            fidelity=(taken[word] + usual * _PRIOR_SIGHTINGS) / (used[word] + _PRIOR_SIGHTINGS),
        )
        for word in kept
    }


def contrasts(every_text: Iterable[str], known: Counter[str]) -> list[tuple[str, str]]:
    """Terms with one head that an article defines side by side, or that the law often lists as alternatives."""
    votes: Counter[tuple[str, str]] = Counter()
    for text in every_text:
        votes.update(dict.fromkeys(combinations(sorted(set(_DEFINED.findall(text))), 2), 8))
        for first, following in set(_ALTERNATIVES.findall(text)):
            second = next((following[:size] for size in range(len(following), 2, -1) if following[:size] in known), "")
            votes[min(first, second), max(first, second)] += 1
    return sorted(
        (first, second)
        for (first, second), count in votes.items()
        if count >= 8 and first[-2:] == second[-2:] and first not in second and second not in first
        if min(known[first], known[second]) >= 25
    )


def learn(corpus: Corpus, cited: Iterable[Example]) -> None:
    every_text = list(texts(corpus))
    words: Counter[str] = Counter()
    for text in every_text:
        words.update(set(_WORD.findall(text)))
    known = nouns(words)
    usage = usage_of(simple_nouns(known), words, len(every_text), cited)
    rows = (f"{word}\t{round(each.rarity * 99)}\t{round(each.fidelity * 99)}\n" for word, each in sorted(usage.items()))
    (FOLDER / "vocabulary.tsv").write_text("".join(rows), encoding="utf-8")
    pairs = (f"{first}\t{second}\n" for first, second in contrasts(every_text, known))
    (FOLDER / "contrasts.tsv").write_text("".join(pairs), encoding="utf-8")


if __name__ == "__main__":
    held = Corpus.open(load_settings().corpus_folder)
    learn(held, court_sentences(held))
