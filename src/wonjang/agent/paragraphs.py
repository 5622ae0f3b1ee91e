"""Chooses what to quote of one article: the 항 that answers, the 항 that it rests on, and those that except from it."""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from itertools import groupby

from msgspec import Struct

from wonjang.evidence.sources import Passage
from wonjang.evidence.wording import shared_opening

Nearness = Callable[[Sequence[str]], list[float]]

DELEGATES = re.compile(r"(?:대통령령|총리령|부령|규칙)(?:으로|이|에서) 정")
FIGURE = re.compile(
    r"(?<![제\d])\d[\d,.]*[천백만억]* ?(?:원|일|주|개월|월|년|세|시간|퍼센트|명|회|배|할|푼|미터|제곱미터)|분의 ?\d"
)
GIVES_HEADCOUNT = re.compile(r"(?:직원|근로자|종업원)\D{0,6}(?:\d+|[한두세네]) ?[명인]|\d+ ?인 ?(?:미만|이하|사업장)")
ASKS_PENALTY = re.compile(r"처벌|형량|형벌|징역|벌금|과태료|법정형|어떤 (?:죄|형)|무슨 죄")
PENALTY = re.compile(
    r"\d[천백만억]* ?(?:원|년|개월|월) 이[상하]의 (?:유기)?(?:징역|금고|벌금|과태료)|에 처한다|과태료를 부과"
)
SHORT_ARTICLE, SHORT_LIST, LONG_LIST = 330, 450, 1500  # characters
MOST_ITEMS = 3
_AS_NEAR = 0.6  # of the nearest
_SAME_ENDING = 11  # characters: more than a verb, so its object too
_ADDS = 0.1  # the share of the question that a second 항 must add to the first

_PARAGRAPH = re.compile(r" 제(\d+)항")
# 제1항 or 전항 of this article, and not one that follows another article's number.
_NAMED = re.compile(
    r"조(?:의\d+)? ?(?:제\d+항[ㆍ, 및또는부터까지]*)+|제(\d+)항(?:부터 ?제(\d+)항)?|(?<![가-힣])(전)\d?항"
)
_EXCEPTS = re.compile(r"불구하고|적용하지 (?:아니|않)|적용되지 (?:아니|않)|그러하지 아니|예외로|대항하지 못|할 수 없다")
_NEEDS_EVERY_ITEM = re.compile(r"(?:다만|그러나|단,|불구하고).*각 ?[호목]|각 ?[호목].*(?:모두|할 수 없다)")
# What a question asks for, and how a passage that gives it looks.
_SOUGHT = tuple(
    (re.compile(asks), re.compile(gives))
    for asks, gives in (
        (
            r"언제|며칠|몇 ?(?:일|년|개월|달|시간)|기간|기한|시효|얼마 ?(?:동안|만에)|얼마나 (?:[쓸쉴살걸]|오래|기다)",
            r"\d+ ?(?:일|주|개월|월|년|시간)",
        ),
        (r"몇 ?살|나이|연령", r"\d+ ?세"),
        (
            r"얼마|몇 ?(?:배|퍼센트|프로|%)|한도|상한|비율|금액",
            r"\d[천백만억]* ?(?:원|퍼센트|배|할|푼)|분의 ?\d|\d+일분",
        ),
    )
)


class Paragraph(Struct, frozen=True, dict=True):
    """A 항, or an article without any: one passage, or one for each of its 호 and 목."""

    number: int
    passages: tuple[Passage, ...]

    @cached_property
    def lead_in(self) -> str:
        return shared_opening(passage.text for passage in self.passages)

    @property
    def items(self) -> list[str]:
        lead_in = self.lead_in
        return [passage.text.removeprefix(lead_in) for passage in self.passages]

    @property
    def text(self) -> str:
        return self.lead_in + "".join(self.items)

    @property
    def names(self) -> set[int]:
        """The other 항 of the article that its own sentence refers to."""
        named: set[int] = set()
        for first, last, previous in _NAMED.findall(self.lead_in):
            if previous:
                named.add(self.number - 1)
            elif first:
                named.update(range(int(first), int(last or first) + 1))
        return named - {self.number}


def paragraphs_of(passages: Iterable[Passage]) -> list[Paragraph]:
    grouped = groupby(passages, key=lambda each: int(found[1]) if (found := _PARAGRAPH.search(each.ref)) else 0)
    return [Paragraph(number, tuple(own)) for number, own in grouped]


def sought_by(question: str) -> list[re.Pattern[str]]:
    return [given for asks, given in _SOUGHT if asks.search(question)]


def answering(
    paragraphs: Sequence[Paragraph], question: str, nearness: Nearness, others: Sequence[str]
) -> list[Paragraph]:
    """The one that answers best, and another if it adds to that. `others` are the articles quoted beside this one."""
    if punishing := _punishing(paragraphs, question, nearness, others):
        return punishing
    sought = sought_by(question)
    # A long list holds many of the question's words by chance, so only its best 호 counts.
    owned = [(each, passage.text) for each in paragraphs for passage in each.passages]

    def fit(pair: tuple[tuple[Paragraph, str], float]) -> float:
        (owner, text), near = pair
        states_the_rule = owner is paragraphs[0]
        gives = any(given.search(text) for given in sought)
        return (near + 0.05) * 1.7**states_the_rule * 1.4**gives / (1 + len(text) / 1000)

    (first, text), _ = max(zip(owned, nearness([text for _, text in owned]), strict=True), key=fit)
    rest = [(owner, other) for owner, other in owned if owner is not first]
    lacking = [given for given in sought if not given.search(first.text)]
    alone, *together = nearness([text, *(f"{text} {other}" for _, other in rest)])
    gains = [
        (near - alone) / (1 + len(owner.text) / 500) + _ADDS * any(given.search(other) for given in lacking)
        for near, (owner, other) in zip(together, rest, strict=True)
    ]
    adding = [rest[gains.index(max(gains))][0]] if gains and max(gains) >= _ADDS else []
    return list(dict.fromkeys([first, *adding, *_other_cases(first, paragraphs, sought)]))


def _other_cases(
    first: Paragraph, paragraphs: Sequence[Paragraph], sought: Sequence[re.Pattern[str]]
) -> list[Paragraph]:
    """The 항 that give another figure for the same thing: they have a figure, and their rule ends in the same words."""
    ending = first.text.partition("다.")[0][-_SAME_ENDING:]
    giving = [each for each in paragraphs if any(given.search(each.text) for given in sought)]
    return [each for each in giving if first in giving and each.text.partition("다.")[0].endswith(ending)]


def _punishing(
    paragraphs: Sequence[Paragraph], question: str, nearness: Nearness, others: Sequence[str]
) -> list[Paragraph]:
    """The penalties that could be meant. They differ by degree, and only the facts can say which applies."""
    penalties = [each for each in paragraphs if PENALTY.search(each.text)]
    naming = [each for each in penalties if names(each.text, others)]
    if naming or not ASKS_PENALTY.search(question):
        return naming
    scores = [max(nearness([passage.text for passage in each.passages])) for each in penalties]
    return [each for each, score in zip(penalties, scores, strict=True) if score >= _AS_NEAR * max(scores)]


def in_context(chosen: Sequence[Paragraph], paragraphs: Sequence[Paragraph]) -> list[Paragraph]:
    """With the first 항 that each refers to, and every 항 that excepts from one of them. A short article goes whole."""
    if sum(len(each.text) for each in paragraphs) <= SHORT_ARTICLE:
        return list(paragraphs)
    numbers = {each.number for each in chosen} | {min(each.names) for each in chosen if each.names}
    return [each for each in paragraphs if each.number in numbers or excepts(each, numbers)]


def excepts(paragraph: Paragraph, numbers: set[int]) -> bool:
    return bool(paragraph.names & numbers and _EXCEPTS.search(paragraph.lead_in))


def to_quote(paragraph: Paragraph, nearness: Nearness, others: Sequence[str]) -> tuple[Passage, ...]:
    """A short list goes whole, as does a longer one of exceptions or joint conditions. Of another, the nearest 호."""
    items = paragraph.items
    if len(items) == 1 or sum(map(len, items)) <= (
        LONG_LIST if _NEEDS_EVERY_ITEM.search(paragraph.lead_in) else SHORT_LIST
    ):
        return paragraph.passages
    scores = [near + names(item, others) for item, near in zip(items, nearness(items), strict=True)]
    ranked = sorted(range(len(items)), key=lambda index: -scores[index])[:MOST_ITEMS]
    return tuple(paragraph.passages[index] for index in sorted(ranked) if scores[index] >= _AS_NEAR * max(scores))


def names(text: str, numbers: Sequence[str]) -> bool:
    return any(re.search(f"{number}(?!의\\d)", text) for number in numbers)
