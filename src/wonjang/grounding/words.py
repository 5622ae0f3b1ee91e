"""Cuts Korean words into the terms that carry their meaning, with no morphological analyser."""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache
from operator import add

from msgspec import Struct

from wonjang.grounding.lexicon import CONTRAST_SETS, LIGHT
from wonjang.grounding.synonyms import SYNONYM_GROUPS


class Term(Struct, frozen=True, gc=False):
    """A noun of the law, or an everyday word that is known to stand for one."""

    text: str
    rarity: float  # 0 for a word that is everywhere, 1 for one that is hardly ever used
    fidelity: float  # how often a court that uses the word beside a citation took it from the source
    weight: float  # how much it counts when a statement is compared with a source
    synonyms: tuple[str, ...] = ()
    legal: bool = True


class Usage(Struct, frozen=True, array_like=True):
    rarity: float
    fidelity: float

    @property
    def weight(self) -> float:
        return (0.15 + self.rarity) * (0.25 + self.fidelity) * 2


SYNONYM, COGNATE = 0.85, 0.6  # what a source is worth that has a word like the term, and not the term
_LONGEST_TERM, _MOST_SKIPPED = 10, 5
_EVERYDAY = Usage(rarity=0.35, fidelity=0.3)
_UNKNOWN = Usage(rarity=0.6, fidelity=0.2)
_PARTICLES = r"(?:들|님|등|상)?(?:[이가은는을를의에와과도만로나]|으로|에서|에게|부터|까지|보다|처럼|이나|이라|라|께서|마다|만큼|뿐|이[다며고면어]|입니|인|일)"
# What may follow a noun without starting another.
_ENDING = re.compile(
    rf"(?:{_PARTICLES}{{1,3}}|[하한할함합해했되된될됨됩돼됐받].*|시[키킬킨켜].*|이[다며고면어었므지라].*|입니다|적(?:으로|인|이.*)?)?"
)
# What may follow a listed word of one syllable, which would otherwise be the start of too many others.
_AFTER_SYLLABLE = re.compile(
    rf"{_PARTICLES}{{0,2}}|(?:[아어았었으습는은을고지게면며기다더려도되겠]|셨|시[는면]|신|실).*"
)
_VERBAL = re.compile(
    r"^(?:[있없않못아안될된되됩하한할함합해했수것바때등및그이저위뒤후전중데줄또더각본볼보봅따대관의인]|같)"
)
# Whole words that only hold a sentence together, and the letters that stand for parties.
_GRAMMAR = re.compile(
    r"(?:있|없|않|아[니닌닙닐]|받|것|때|그[러런렇]|이[러런렇])(?!파트).*|(?:[갑을병]|[법날뒤후전중안내밖곳분몫달쪽명번점바데수])(?:[이가은는을를의에와과도만로]|으로|에[서게]|부터|까지|입니다|이다|이[면며고라]){0,3}"
    r"|적어도|이유로|상대로|따르면|어떻게|[합됩봅집줍입]니다|[하되보](?:면|고|며|여|어|는|지|게|기|려[면는고]|더라도|[어여아][야도서]|[였었았셨].*|므로|나|도록)|[한된본진]다.?.?|[할될볼한된본]"
)
_WRAPPED = re.compile(r"(?<![가-힣\d,])([가-힣\d,]*[가-힣\d])\r?\n(?=([가-힣]+|\d))")
_TAIL = re.compile(
    r"[하되](?:지|여|여야|어|는|고|며|면|였.*|었.*)|[해했합됩].*|[한된]다.*|니?다(?:면|고|는|며)?|[은는을를에의와과도로며고면서여게]|으[로며면나]|에[서게는도]+|부터|까지|[습입합됩]니다|지만|므로|더?라도"
)
_WORD_END = re.compile(r"[은는을를에의와과도로며고면서여게이가한할된될야지다터만나수때및등그해어아른친던인]$")
_SHORT_WORDS = "수그이및등한할때것안각더또중후전날뒤바본볼된될위"
_NOT_A_LETTER = re.compile(r"[^가-힣0-9%.]+|(?<!\d)\.|\.(?!\d)")


def letters(text: str) -> str:
    """Spacing, punctuation and hanja glosses are lost in copying, and never change what is said."""
    return _NOT_A_LETTER.sub("", text)


def bigrams(text: str) -> set[str]:
    kept = letters(text)
    return set(map(add, kept, kept[1:]))


def spelt_out(short: str, text: str) -> str | None:
    """A short name keeps the first syllable of the long one, and others in order: 노조, 공정위."""
    start = text.find(short[0])
    while start >= 0:
        end = start
        if all((end := text.find(syllable, end + 1, end + _MOST_SKIPPED + 2)) > 0 for syllable in short[1:]):
            return text[start : end + 1]
        start = text.find(short[0], start + 1)
    return None


class Vocabulary:
    """The nouns of the corpus with what was learnt of each, and the terms that must not be swapped."""

    def __init__(self, usage: Mapping[str, Usage], learnt_contrasts: Iterable[tuple[str, str]] = ()) -> None:
        self._usage = usage
        self._synonyms: dict[str, dict[str, None]] = {}
        for group in SYNONYM_GROUPS:
            for word in group:
                self._synonyms.setdefault(word, {}).update((other, None) for other in group if len(other) > 1)
        self._known = {*usage, *self._synonyms, *LIGHT}
        self.spellings: dict[str, tuple[str, ...]] = {}
        self.listed: dict[str, set[str]] = {}
        for terms in CONTRAST_SETS:
            for term in terms:
                for word in term:
                    self.spellings[word] = term
                    self.listed.setdefault(word, set()).update(w for other in terms if other is not term for w in other)
        self._known.update(word for word in self.spellings if len(word) == 2)
        self.contrasts = {word: set(others) for word, others in self.listed.items()}
        for pair in learnt_contrasts:
            for word, other in (pair, pair[::-1]):
                if other not in self._synonyms.get(word, ()):
                    self.contrasts.setdefault(word, set()).add(other)
        self.cut = lru_cache(100_000)(self._cut)
        self._forms: dict[str, tuple[tuple[str, float], ...]] = {}

    def forms(self, term: Term) -> tuple[tuple[str, float], ...]:
        """The strings that may stand for a term in a source, each with its worth, the best first."""
        if term.text not in self._forms:
            forms = [(spelling, 1.0) for spelling in self.spellings.get(term.text, (term.text,)) if len(spelling) > 1]
            rivals = self.contrasts.get(term.text, ())
            apart = {term.text, *rivals, *(self.listed if term.text in self.listed else ())}
            forms += [(synonym, SYNONYM) for synonym in term.synonyms if synonym not in apart]
            if len(term.text) > 2 and not rivals:
                forms += [(term.text[:-1], COGNATE), (term.text[1:], COGNATE / 2)]
            self._forms[term.text] = tuple(forms)
        return self._forms[term.text]

    def unwrap(self, text: str) -> str:
        """Mends the words that the edge of a page cut in two."""
        return (
            _WRAPPED.sub(lambda cut: cut[1] + ("" if self._joins(cut[1], cut[2]) else " "), text)
            if "\n" in text
            else text
        )

    def _joins(self, left: str, right: str) -> bool:
        if left[-1].isdigit() or right[0].isdigit():
            return left[-1].isdigit() or left.endswith("제")
        if _TAIL.fullmatch(right) or (len(left) == 1 and left not in _SHORT_WORDS):
            return True
        whole, place = left + right, 0
        for term in self.cut(whole)[0]:
            place = whole.find(term.text, place)
            if term.legal and place < len(left) < place + len(term.text):
                return True
        terms, ending = self.cut(left)
        return not (
            _WORD_END.search(ending)
            or (terms and terms[-1].legal and not ending and self.cut(right)[0])
            or left in self._known
        )

    def _cut(self, word: str) -> tuple[tuple[Term, ...], str]:
        """The terms of one run of Hangul, and the particles or verb ending left after them."""
        pieces: list[str] = []
        if _GRAMMAR.fullmatch(word):
            return (), word
        rest = word
        while rest and not (pieces and _ENDING.fullmatch(rest)):
            if piece := self._opening(rest, whole=not pieces):
                pieces.append(piece)
                rest = rest[len(piece) :]
            elif len(rest) > 2 and self._opening(rest[1:], whole=False) and (pieces or not _VERBAL.match(rest)):
                rest = rest[1:]  # a prefix, or the suffix of the previous piece
            else:
                break
        if not pieces and len(word) > 2 and not _VERBAL.match(word):
            return (Term(word[:2], _UNKNOWN.rarity, _UNKNOWN.fidelity, _UNKNOWN.weight, legal=False),), word[2:]
        return tuple(self._term(piece) for piece in pieces if piece not in LIGHT), rest

    def _opening(self, text: str, *, whole: bool) -> str:
        """The longest known word at the start, preferring one after which the rest can be read too."""
        fitting = [text[:size] for size in range(min(len(text), _LONGEST_TERM), 1, -1) if text[:size] in self._known]
        for piece in fitting:
            rest = text[len(piece) :]
            if _ENDING.fullmatch(rest) or rest[:2] in self._known or rest[:3] in self._known:
                return piece
        if fitting:
            return fitting[0]
        return text[0] if whole and text[0] in self._synonyms and _AFTER_SYLLABLE.fullmatch(text, 1) else ""

    def _term(self, text: str) -> Term:
        usage = self._usage.get(text, _EVERYDAY)
        return Term(
            text,
            usage.rarity,
            usage.fidelity,
            usage.weight,
            tuple(self._synonyms.get(text, ())),
            text in self._usage or text in self.spellings,
        )
