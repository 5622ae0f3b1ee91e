"""Verifies a draft about any subject against the ledger, and renders its citations."""

import re
from collections.abc import Callable, Sequence
from functools import partial

from msgspec import Struct

from wonjang.errors import InputError
from wonjang.evidence.ledger import Claim, Ledger
from wonjang.evidence.review import UNSETTLED, Assessment, Flaw, Review, review_draft
from wonjang.evidence.sources import Passage, Source
from wonjang.evidence.wording import squeeze

# The caller's own test of whether the quoted passage supports a sentence. None leaves it open.
Supports = Callable[[str, str], bool | None]

_FIGURE = re.compile(r"\d+(?:,\d{3})*(?:\.\d+)?")
_TYPED_CITATION = re.compile(r"\[[^\[\]\n]{1,200}\]|https?://[^\s<>()\[\]]*[^\s<>()\[\].,;]")


class Sentence(Struct, frozen=True):
    """`quote` is the whole passage. Without `supported`, nothing has shown that the sentence follows from it."""

    text: str
    sources: tuple[str, ...]
    quote: str
    supported: bool


class GatedAnswer(Struct, frozen=True, tag="answer", tag_field="kind"):
    """`text` is what to show. With no sentences it is an abstention."""

    text: str
    sentences: tuple[Sentence, ...] = ()
    repaired: int = 0
    dropped: int = 0


def review_claims(claims: Sequence[Claim], ledger: Ledger, supports: Supports | None) -> Review:
    return review_draft(claims, ledger, partial(_verify, ledger, supports))


def render(review: Review, ledger: Ledger) -> GatedAnswer:
    numbers: dict[str, int] = {}
    lines, footnotes, sentences = [], [], []
    for reviewed in review.claims:
        if reviewed.claim is None:
            continue
        quoted = _quoted(reviewed.claim, ledger)
        sources = [source for source, _ in quoted]
        for source in sources:
            if source.id not in numbers:
                numbers[source.id] = len(numbers) + 1
                footnotes.append(f"[{numbers[source.id]}] {source.citation or source.title} {source.url}".rstrip())
        text = " ".join(reviewed.claim.text.split())
        marks = "".join(f"[{numbers[source.id]}]" for source in sources)
        lines.append(f"{text} {marks}" if reviewed.supported else f"{text} {marks} {UNSETTLED}")
        sentences.append(Sentence(text, tuple(source.id for source in sources), quoted[0][1].text, reviewed.supported))
    dropped = len(review.claims) - len(sentences)
    repaired = sum(reviewed.repair is not None for reviewed in review.claims) - dropped
    notice = [f"근거를 확인하지 못한 문장 {dropped}개를 뺐습니다."] if dropped else []
    return GatedAnswer("\n".join([*lines, *notice, "", *footnotes]), tuple(sentences), repaired, dropped)


def _quoted(claim: Claim, ledger: Ledger) -> list[tuple[Source, Passage]]:
    return [(cited.entry.source, cited.passage) for cited in ledger.cited(claim) if cited.passage]


def _verify(ledger: Ledger, supports: Supports | None, claim: Claim) -> Assessment:
    quoted = _quoted(claim, ledger)
    if any(squeeze(claim.text) == squeeze(passage.text) for _, passage in quoted):
        return Assessment(supported=True)
    passages = " ".join(passage.text for _, passage in quoted)
    figures = _figures(" ".join([passages, *(source.title for source, _ in quoted)]))
    flaws = [
        Flaw("quantity_mismatch", f"인용한 단락에 없는 숫자입니다: {figure}")
        for figure in sorted(_figures(claim.text) - figures)
    ]
    flaws += [
        Flaw("typed_citation", f"출처 표시는 문장에 적지 않고 sources로만 밝힙니다: {typed}")
        for typed in _TYPED_CITATION.findall(claim.text)
        if typed not in passages
    ]
    if not claim.text.strip():
        flaws.append(Flaw("empty", "빈 문장입니다."))
    opinion = supports(claim.text, passages) if supports and not flaws else None
    # A score, the word "no" and a coroutine are all true to Python.
    if opinion not in (True, False, None):
        raise InputError(f"supports는 True, False 또는 None을 바로 돌려주어야 합니다: {type(opinion).__name__}")
    if opinion is not None and not opinion:
        flaws.append(Flaw("unsupported", "인용한 단락이 이 문장을 뒷받침하지 않습니다."))
    return Assessment(supported=bool(opinion), flaws=tuple(flaws))


def _figures(text: str) -> set[str]:
    return {figure.replace(",", "") for figure in _FIGURE.findall(text)}
