"""The kind of a decision and the bench that gave it, which the source's fields leave out."""

import re
from collections.abc import Sequence

from msgspec import Struct

from wonjang.citations.cases import base_code
from wonjang.corpus.graph import Sighting
from wonjang.corpus.store import Corpus
from wonjang.corpus.treatment import cite_decision
from wonjang.law.decisions import Decision
from wonjang.law.refs import CONSTITUTIONAL_COURT, SUPREME_COURT, CaseNumber

AGREEING = 2  # decisions that must cite a case alike before a different citation is called wrong
PANEL_SIZE = 4
# Courts often left 전원합의체 out of a citation before this year, so their silence proves nothing.
LABEL_SETTLED = 1996
SILENT_FOR_PANEL = 3

_KIND_BY_CODE = {
    code: kind
    for kind, codes in (
        ("판결", "다 다카 도 두 누 므 후 추 감도 전도 민상 형상 행상"),
        ("판결", "나 노 르 허 가합 가단 가소 고합 고단 고정 구 구합 구단 드합 드단"),
        ("결정", "마 모 무 스 그 으 라 로 루 브 카합 카단 카기 초기"),
    )
    for code in codes.split()
}
_FULL_COURT_CODES = ("헌가", "헌나", "헌다", "헌라")
# The signatures that end an opinion: 대법관 갑(재판장) 을 병(주심) 정.
_SIGNATURES = re.compile(
    r"(?:대법원장|대법관|대법원판사)\s+(?P<names>[가-힣]{2,4}\s*\(재판장\)(?:\s*(?:[가-힣]{2,5}|\(주심\)))*)\s*\Z"
)
_SIGNED = re.compile(r"(?<![가-힣(])(?!대법)[가-힣]{2,4}")


class Bench(Struct, frozen=True):
    """None where nothing tells. `usual_kind` is what the case code or a single citation suggests, and proves nothing."""

    kind: str | None
    usual_kind: str | None
    en_banc: bool | None
    kind_agreed: bool = True  # false where courts mostly cite it as another kind than its own text says

    def cite(self, decision: Decision) -> str:
        en_banc = self.en_banc and decision.court == SUPREME_COURT
        return cite_decision(decision, self.kind or self.usual_kind, en_banc=en_banc)


def bench_of(corpus: Corpus, decision: Decision) -> Bench:
    """From the decision's own text where it is held, and otherwise from how other decisions cite it."""
    seen = [
        sighting
        for sighting in corpus.graph.sightings(decision.numbers[0])
        if sighting.court == decision.court and sighting.decided == decision.decided
    ]
    forms = [sighting for sighting in seen if sighting.form]
    agreed = forms[0].form if len(forms) == 1 and len(forms[0].citing) >= AGREEING else None
    usual = forms[0].form if forms else kind_by_code(decision.numbers[0])
    disputed = decision.kind and forms and forms[0].form != decision.kind and len(forms[0].citing) >= AGREEING
    return Bench(decision.kind or agreed, usual, _sat_en_banc(decision, seen), not disputed)


def kind_by_code(number: CaseNumber) -> str | None:
    """How a case with that code ends."""
    return _KIND_BY_CODE.get(base_code(number.code))


def _sat_en_banc(decision: Decision, seen: Sequence[Sighting]) -> bool | None:
    if decision.court == CONSTITUTIONAL_COURT:
        # A panel of three can only dismiss, so a headnote or a referred question comes from the full court.
        heading = decision.opinion[:300]
        if "지정재판부" in heading:
            return False
        full = decision.holdings or decision.issues or decision.numbers[0].code in _FULL_COURT_CODES
        return True if full or "전원재판부" in heading or any(each.en_banc for each in seen) else None
    if decision.court != SUPREME_COURT:
        return False
    if decision.en_banc is not None:
        return decision.en_banc
    if signatures := _SIGNATURES.search(decision.opinion[-300:]):
        return len(_SIGNED.findall(signatures["names"])) > PANEL_SIZE
    return en_banc_as_cited(seen)


def en_banc_as_cited(seen: Sequence[Sighting]) -> bool | None:
    labelled, citing = sum(each.en_banc for each in seen), sum(len(each.citing) for each in seen)
    if labelled:
        return True if 3 * labelled >= citing else None
    recent = all(each.decided and each.decided.year >= LABEL_SETTLED for each in seen)
    return False if recent and citing >= SILENT_FOR_PANEL else None
