"""Chooses what to quote of one article: the 항 that answers, the 항 that it rests on, and those that except from it."""

import re
from collections.abc import Callable, Iterable, Sequence
from itertools import groupby
from os.path import commonprefix

from msgspec import Struct

from wonjang.evidence.sources import Passage

Nearness = Callable[[Sequence[str]], list[float]]

DELEGATES = re.compile(r"(?:대통령령|총리령|부령|규칙)(?:으로|이|에서) 정")
FIGURE = re.compile(
    r"(?<![제\d])\d[\d,.]*[천백만억]* ?(?:원|일|주|개월|월|년|세|시간|퍼센트|명|회|배|할|푼|미터|제곱미터)|분의 ?\d"
)
SHORT_ARTICLE, SHORT_LIST, LONG_LIST = 330, 450, 1100  # characters
MOST_PARAGRAPHS, MOST_ITEMS = 2, 3
_AS_NEAR = 0.8

_PARAGRAPH = re.compile(r" 제(\d+)항")
# 제1항 or 전항 of this article, and not one that follows another article's number.
_NAMED = re.compile(
    r"조(?:의\d+)? ?(?:제\d+항[ㆍ, 및또는부터까지]*)+|제(\d+)항(?:부터 ?제(\d+)항)?|(?<![가-힣])(전)\d?항"
)
_EXCEPTS = re.compile(r"불구하고|적용하지 (?:아니|않)|적용되지 (?:아니|않)|그러하지 아니|예외로|대항하지 못")
_HAS_PROVISO = re.compile(r"다만|그러나|단,|불구하고")
# What a question asks for, and how a passage that gives it looks.
_SOUGHT = tuple(
    (re.compile(asks), re.compile(gives))
    for asks, gives in (
        (r"언제|며칠|몇 ?(?:일|년|개월|달|시간)|기간|기한|시효|얼마 ?(?:동안|만에)", r"\d+ ?(?:일|주|개월|월|년|시간)"),
        (r"몇 ?살|나이|연령", r"\d+세"),
        (
            r"얼마|몇 ?(?:배|퍼센트|프로|%)|한도|상한|비율|금액",
            r"\d[천백만억]* ?(?:원|퍼센트|배|할|푼)|분의 ?\d|\d+일분",
        ),
        (r"처벌|형량|형벌|징역|벌금|과태료|어떤 (?:죄|형)|무슨 죄", r"징역|벌금|과태료"),
    )
)


class Paragraph(Struct, frozen=True):
    """A 항, or an article without any: one passage, or one for each of its 호 and 목."""

    number: int
    passages: tuple[Passage, ...]

    @property
    def lead_in(self) -> str:
        shared = commonprefix([passage.text for passage in self.passages])
        return shared if len(self.passages) == 1 else shared[: shared.rfind(" ") + 1]

    @property
    def items(self) -> list[str]:
        lead_in = self.lead_in
        return [passage.text.removeprefix(lead_in) for passage in self.passages]

    @property
    def text(self) -> str:
        return self.lead_in + " ".join(self.items)

    @property
    def names(self) -> set[int]:
        """The other 항 of the article that its own sentence refers to."""
        named: set[int] = set()
        for first, last, previous in _NAMED.findall(self.lead_in):
            named |= (
                {self.number - 1} if previous else set(range(int(first), int(last or first) + 1)) if first else set()
            )
        return named - {self.number}


def paragraphs_of(passages: Iterable[Passage]) -> list[Paragraph]:
    grouped = groupby(passages, key=lambda each: int(found[1]) if (found := _PARAGRAPH.search(each.ref)) else 0)
    return [Paragraph(number, tuple(own)) for number, own in grouped]


def answering(
    paragraphs: Sequence[Paragraph], question: str, nearness: Nearness, others: Sequence[str]
) -> list[Paragraph]:
    """Those that answer. `others` are the numbers of the articles quoted beside this one, which a penalty names."""
    if sum(len(each.text) for each in paragraphs) <= SHORT_ARTICLE:
        return list(paragraphs)
    gives = [given for asks, given in _SOUGHT if asks.search(question)]
    # A long list holds many of the question's words by chance, so only its best 호 counts.
    owners = [each for each in paragraphs for _ in each.passages]
    passages = [passage for each in paragraphs for passage in each.passages]
    scores: dict[int, float] = {}
    for owner, passage, near in zip(owners, passages, nearness([each.text for each in passages]), strict=True):
        fit = (near + 0.02) * (1.25 if owner is paragraphs[0] else 1) / (1 + len(passage.text) / 1500)
        fit *= (1.5 if any(given.search(passage.text) for given in gives) else 1) * (
            1.6 if _names(passage.text, others) else 1
        )
        scores[owner.number] = max(fit, scores.get(owner.number, 0))
    ranked = sorted(paragraphs, key=lambda each: -scores[each.number])[:MOST_PARAGRAPHS]
    return [each for each in ranked if scores[each.number] >= _AS_NEAR * scores[ranked[0].number]]


def in_context(chosen: Sequence[Paragraph], paragraphs: Sequence[Paragraph]) -> list[Paragraph]:
    """With the first 항 that each refers to, and with every 항 that makes an exception to one of them."""
    numbers = {each.number for each in chosen} | {min(each.names) for each in chosen if each.names}
    return [each for each in paragraphs if each.number in numbers or excepts(each, numbers)]


def excepts(paragraph: Paragraph, numbers: set[int]) -> bool:
    return bool(paragraph.names & numbers and _EXCEPTS.search(paragraph.lead_in))


def to_quote(paragraph: Paragraph, nearness: Nearness, others: Sequence[str]) -> tuple[Passage, ...]:
    """A short list goes whole, as does a longer one of exceptions. Of any other, the 호 nearest to the question."""
    items = paragraph.items
    if len(items) == 1 or sum(map(len, items)) <= (LONG_LIST if _HAS_PROVISO.search(paragraph.lead_in) else SHORT_LIST):
        return paragraph.passages
    scores = [near + _names(item, others) for item, near in zip(items, nearness(items), strict=True)]
    ranked = sorted(range(len(items)), key=lambda index: -scores[index])[:MOST_ITEMS]
    return tuple(paragraph.passages[index] for index in sorted(ranked) if scores[index] >= 0.6 * max(scores))


def _names(text: str, numbers: Sequence[str]) -> bool:
    return any(re.search(f"{number}(?!의\\d)", text) for number in numbers)
