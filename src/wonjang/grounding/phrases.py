"""A sentence as words and phrases: what it asserts, on what conditions, and in spite of what."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from enum import StrEnum, auto
from functools import cached_property, lru_cache

from msgspec import Struct

from wonjang.citations.forms import Span
from wonjang.grounding.stance import Stance, stance_of
from wonjang.grounding.words import Term, Vocabulary, bigrams


class Mood(StrEnum):
    ASSERTION = auto()
    CONDITION = auto()
    CONCESSION = auto()  # 없더라도, 동의 없이: said not to matter
    FRAGMENT = auto()  # a 호, a heading or a bracket


class Word(Struct, frozen=True, gc=False):
    text: str
    span: Span
    terms: tuple[Term, ...]
    ending: str
    stance: Stance  # of the predicate that this word heads, up to the next noun
    mood: Mood

    @property
    def stem(self) -> str:
        return self.text.removesuffix(self.ending)


class Phrase(Struct, frozen=True, gc=False):
    """`head` is the last word with a noun of its own, which the predicate hangs on."""

    mood: Mood
    words: tuple[Word, ...]
    text: str
    head: Word
    terms: tuple[Term, ...]

    @property
    def span(self) -> Span:
        return self.words[0].span[0], self.words[-1].span[1]


class Reading:
    """A text in phrases, the brackets last. `words` are those that carry a term."""

    def __init__(self, text: str, vocabulary: Vocabulary) -> None:
        self.text = text
        self.phrases = _phrases(text, vocabulary)
        self.words = [word for phrase in self.phrases for word in phrase.words if word.terms]
        self._places = sorted(range(len(self.words)), key=lambda place: self.words[place].span)
        self._starts = [self.words[place].span[0] for place in self._places]

    @cached_property
    def bigrams(self) -> set[str]:
        return bigrams(self.text)

    def places_of(self, form: str) -> Iterator[int]:
        """Where in `words` that string occurs."""
        at = self.text.find(form)
        while at >= 0:
            before = bisect_right(self._starts, at)
            if before and at < self.words[self._places[before - 1]].span[1]:
                yield self._places[before - 1]
            at = self.text.find(form, at + len(form))


_TOKEN = re.compile(r"(\d[\d,.]*%?)?([가-힣]+)(?=[’”\"」]?([,.”\"]?))")
_BRACKET = re.compile(r"\([^()]*\)|\{[^{}]*\}|\[[^\[\]]*\]")
_ANSWER = re.compile(r"\(=?(?:원칙적|한정)? ?([적소])극\)")
_AT_ONCE = re.compile(r"지체 ?없이|빠짐없이")  # these deny nothing
_CONCEDES = re.compile(
    r"(?:라도|[어아여해돼워겨려져쳐봐고서]도|없이도?|불[구문]하고|무관하게|않고|아니하고도|(?:경우|때|후|뒤|[음임함데])에도|는데도|까지도|[이든하]든)$"
)
_CONDITIONS = re.compile(
    r"(?:면|^경우(?:에는?|에만|로서|는)?|^때(?:에는?|에만|는)?|^사[안건]에서는?|[어아여해돼워겨려져쳐나가내]야만?|위[해하]여?서는)$"
)
_AUXILIARY = re.compile(r"[하한할합함했되된됩]|무방|좋|괜찮")
_ASSERTS = re.compile(
    r"(?:며|지만|므로|[하이]되|(?:[으하되]|(?:것|원칙)이)나|는데|[는인]바|[있없]고|아니고|[이니]어서|사례)$"
)
_ASSERTS_BEFORE_COMMA = re.compile(r"(?:(?<![다라])고|[어아여해]서|뿐|으로서?|이나)$")
_ASSERTS_AT_STOP = re.compile(r"(?:(?<![보마])다|요|[함음임됨])$")
# A denial that belongs to the words before it, and not to the predicate of the phrase: 정당한 이유 없는 해고.
_INNER_DENIAL = re.compile(
    r"(?:없[는어이]|않[은는던아고]|아닌|아니[한라고]|아니하[는여고]|못[한하][는여]?|제외[한하]고?는?|빼고는?|뺀|어려운)$"
)
# A denial reaches through these to the noun before: 청구할 권리가 없다.
_TRANSPARENT = frozenset(
    "권리 의무 자격 여지 인정 원심 판결 수긍 선택 재량 자유 범위 무효 부적법 부족 원심판결 정당 단정 부정 파기".split()  # noqa: SIM905
)


def _phrases(text: str, vocabulary: Vocabulary) -> tuple[Phrase, ...]:
    """A 판시사항 that ends in (소극) is read as a denial."""
    answered = _ANSWER.sub(lambda mark: (" 없다." if mark[1] == "소" else " 이다.").ljust(len(mark[0])), text)
    answered = _AT_ONCE.sub(lambda idiom: " " * len(idiom[0]), answered)
    tokens = list(_TOKEN.finditer(_BRACKET.sub(lambda aside: " " * len(aside[0]), answered)))
    phrases, start = [], 0
    for index, token in enumerate(tokens):
        if _may_end(token[2]) and (mood := _mood_after(tokens, index, vocabulary)):
            phrases.append(_phrase(text, tokens[start : index + 1], mood, vocabulary))
            start = index + 1
    asides = (list(_TOKEN.finditer(answered, *aside.span())) for aside in _BRACKET.finditer(answered))
    phrases += [_phrase(text, rest, Mood.FRAGMENT, vocabulary) for rest in (tokens[start:], *asides) if rest]
    return tuple(phrases)


@lru_cache(100_000)
def _may_end(word: str) -> bool:
    endings = (_ASSERTS_AT_STOP, _CONCEDES, _CONDITIONS, _ASSERTS, _ASSERTS_BEFORE_COMMA)
    return word in ("한", "이상") or any(ending.search(word) for ending in endings)


def _mood_after(tokens: list[re.Match[str]], index: int, vocabulary: Vocabulary) -> Mood | None:
    word, mark = tokens[index][2], tokens[index][3]
    before = tokens[index - 1][2] if index else ""
    after = tokens[index + 1][2] if index + 1 < len(tokens) else ""
    if (mark in (".", "”", '"') or not after) and _ASSERTS_AT_STOP.search(word):
        return Mood.ASSERTION
    terms, ending = vocabulary.cut(word)
    if terms and terms[-1].legal and not ending:
        return None  # 서면, 신고 and 양도 only look like verbs
    if (word == "한" and before.endswith(("는", "닌"))) or (
        word == "이상" and before.endswith(("한", "된", "은", "는"))
    ):
        return Mood.CONDITION
    governed = not mark and _AUXILIARY.match(after) and not vocabulary.cut(after)[0]
    if _CONCEDES.search(word):
        return None if governed or word in ("언제든", "적어도", "늦어도", "길어도") else Mood.CONCESSION
    if _CONDITIONS.search(word):
        return None if governed or (after == "안" and not mark) else Mood.CONDITION
    ends_duty = word == "하고" and before.endswith("야")
    if ends_duty or _ASSERTS.search(word) or (mark == "," and _ASSERTS_BEFORE_COMMA.search(word)):
        return Mood.ASSERTION
    return None


@lru_cache(100_000)
def _parsed(word: str, after_figure: bool, vocabulary: Vocabulary) -> tuple[tuple[Term, ...], str, str | None, bool]:
    """Its terms, its ending, what follows its last noun if it has one, and whether it is an inner denial."""
    terms, ending = ((), word) if after_figure else vocabulary.cut(word)
    noun = next((term.text for term in reversed(terms) if term.legal and term.text not in _TRANSPARENT), None)
    return terms, ending, word.rpartition(noun)[2] if noun else None, bool(_INNER_DENIAL.search(word))


def _phrase(text: str, tokens: list[re.Match[str]], mood: Mood, vocabulary: Vocabulary) -> Phrase:
    """Read from the end, as a Korean predicate follows what it is said of."""
    words: list[Word] = []
    head, following = None, ""
    for token in reversed(tokens):
        terms, ending, after_noun, inner_denial = _parsed(token[2], bool(token[1]), vocabulary)
        if inner_denial and words and not words[-1].text.startswith(("것", "한", "경우", "때", "이상")):
            head, following = head or words[-1], ""
        predicate = f"{token[2] if after_noun is None else after_noun} {following}"[:60]
        words.append(Word(token[0], token.span(), terms, ending, stance_of(predicate), mood))
        following = predicate if after_noun is None else ""
        if after_noun is not None and not head:
            head = words[-1]
    first = words[-1]
    words.reverse()
    terms = tuple([term for word in words for term in word.terms])
    return Phrase(mood, tuple(words), text[tokens[0].start() : tokens[-1].end()], head or first, terms)
