"""Verifies each claim of a draft, repairs those with a finding, and verifies the result again."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import islice

from msgspec import Struct

from wonjang.evidence.ledger import Claim, Ledger
from wonjang.evidence.repairs import Correct, Drop, Place, Rebind, Repair, Requote, Span, apply_repair, is_whole
from wonjang.evidence.wording import bigrams, share_found

UNSETTLED = "(확인 필요)"  # printed after a sentence that is not shown to be supported
MOST_ATTEMPTS = 8  # repairs tried on one claim
MOST_REBINDS = 4
SAME_SUBJECT = 0.3  # the share of a sentence's wording that a passage needs in order to stand in for it
LEAST_LEFT = 0.5  # the share of its claims that an answer must keep
_BARRED = "barred_passage"


class Flaw(Struct, frozen=True, omit_defaults=True):
    """A finding that calls for repair. With both sides' words, the field can be corrected in place."""

    code: str
    message: str
    written: str = ""
    source_says: str = ""


class Assessment(Struct, frozen=True):
    """A claim that is not supported and has no flaw is left as it is, and must not be shown as verified."""

    supported: bool
    flaws: tuple[Flaw, ...] = ()


# Only ever called on a claim whose ids are all active and whose quote is verbatim.
Verifier = Callable[[Claim], Assessment]


class Reviewed(Struct, frozen=True):
    """`claim` is what stands after the repair, and None once dropped. `flaws` are those of the draft."""

    draft: Claim
    flaws: tuple[Flaw, ...]
    repair: Repair | None
    claim: Claim | None
    supported: bool


class Review(Struct, frozen=True):
    claims: tuple[Reviewed, ...]

    @property
    def blocked(self) -> bool:
        """Too little is left for the rest to stand as an answer."""
        left = sum(reviewed.claim is not None for reviewed in self.claims)
        return left < LEAST_LEFT * len(self.claims)


def review_draft(claims: Sequence[Claim], ledger: Ledger, verify: Verifier) -> Review:
    return Review(tuple(review_claim(claim, ledger, verify) for claim in claims))


def review_claim(claim: Claim, ledger: Ledger, verify: Verifier) -> Reviewed:
    first = assess(claim, ledger, verify)
    if not first.flaws:
        return Reviewed(claim, (), None, claim, first.supported)
    for repair in islice(_candidates(claim, first.flaws, ledger), MOST_ATTEMPTS):
        repaired = apply_repair(repair, claim, ledger)
        if repaired and repaired != claim and assess(repaired, ledger, verify) == Assessment(supported=True):
            return Reviewed(claim, first.flaws, repair, repaired, supported=True)
    return Reviewed(claim, first.flaws, Drop(), None, supported=False)


def assess(claim: Claim, ledger: Ledger, verify: Verifier) -> Assessment:
    """The ledger's own rules come first, so no verifier can pass a claim that breaks them."""
    flaws = tuple(_ledger_flaws(claim, ledger))
    return Assessment(supported=False, flaws=flaws) if flaws else verify(claim)


def _ledger_flaws(claim: Claim, ledger: Ledger) -> Iterator[Flaw]:
    if not claim.evidence:
        yield Flaw("no_evidence", "근거가 없는 문장입니다.")
    for entry_id in claim.evidence:
        entry = ledger.get(entry_id)
        if entry is None:
            yield Flaw("outside_ledger", "읽은 자료에 없는 근거를 인용했습니다.")
        elif not entry.active:
            reason = entry.source.caveat or "읽지 않았거나 제외한 자료입니다."
            yield Flaw("inactive_evidence", f"근거로 쓸 수 없는 자료입니다({entry.source.ref}). {reason}")
    cited = ledger.cited(claim)
    if cited and not any(source.passage for source in cited):
        if bar := next(filter(None, (source.entry.bar_on(claim.quote) for source in cited)), None):
            yield Flaw(_BARRED, f"근거로 쓸 수 없는 부분을 인용했습니다. {bar}")
        else:
            yield Flaw("quote_not_found", "인용문이 읽은 원문의 한 단락 안에 그대로 있지 않습니다.")


def _candidates(claim: Claim, flaws: Sequence[Flaw], ledger: Ledger) -> Iterator[Repair]:
    """The least invasive first: keep the sentence, then change one field, then use the source's words."""
    # What no longer stands has no stand-in: its neighbours look alike and say something else.
    if any(flaw.code == _BARRED for flaw in flaws):
        return
    nearest = _nearest_passages(claim, ledger)
    for place, _ in nearest[:MOST_REBINDS]:
        yield Rebind(place)
    own = [(place, text) for place, text in nearest if place.entry in claim.evidence]
    corrections = (
        Correct(place, wrong, right)
        for flaw in flaws
        if (wrong := next(_whole_spans(flaw.written, claim.text), None))
        for place, text in own
        if (right := next(_whole_spans(flaw.source_says, text), None))
    )
    yield from islice(corrections, MOST_ATTEMPTS - MOST_REBINDS - 1)
    # Only a source that the draft itself chose may speak in its place; any other would be a new assertion.
    if own:
        yield Requote(own[0][0])


def _nearest_passages(claim: Claim, ledger: Ledger) -> list[tuple[Place, str]]:
    wanted = bigrams(claim.text)
    scored = [
        (share, Place(entry.id, index), passage.text)
        for entry in ledger.active
        for index, passage in enumerate(entry.citable)
        if (share := share_found(wanted, passage.text)) >= SAME_SUBJECT
    ]
    return [(place, text) for _, place, text in sorted(scored, key=lambda row: -row[0])]


def _whole_spans(words: str, text: str) -> Iterator[Span]:
    return (match.span() for match in re.finditer(re.escape(words), text) if is_whole(text, match.span()))
