import pytest

from wonjang.checking.claims import flaw_of
from wonjang.checking.codes import Code
from wonjang.checking.fixing_repairs import read_into_ledger
from wonjang.checking.report import Finding
from wonjang.evidence.ledger import Claim

LEAVE = "사용자는 1년 동안 일한 근로자에게 18일의 유급휴가를 주어야 한다."


@pytest.fixture(scope="module")
def assess(office):
    """A sentence as a claim on 가상근로법 제7조, the only source that was read."""
    day = office.corpus.date
    ledger = read_into_ledger(office.checker, "휴가", ["law:sample-3:7"], day)
    return lambda text: office.checker.check_claim(Claim(text, (ledger.active[0].id,), LEAVE), ledger, day)


def test_the_sources_own_words_are_supported(assess):
    assert assess(LEAVE).supported


@pytest.mark.parametrize(
    ("text", "flaw"),
    [
        (LEAVE.replace("18", "28"), "quantity_mismatch"),
        (f"가상근로법 제6조에 따라 {LEAVE}", "outside_ledger"),
        (f"제70조에 따라 {LEAVE}", "outside_ledger"),
        (f"구 가상근로법(2021. 4. 6. 법률 제90012호로 개정되기 전의 것) 제7조에 따라 {LEAVE}", "outside_ledger"),
        (f"대법원 2019다900505 판결에 따르면 {LEAVE}", "outside_ledger"),
        (f"가상근로법 제7조(퇴직금)에 따라 {LEAVE}", "title_mismatch"),
    ],
)
def test_a_sentence_cannot_carry_a_figure_or_a_citation_that_was_not_read(assess, text, flaw):
    assessment = assess(text)
    assert not assessment.supported
    assert flaw in {each.code for each in assessment.flaws}


@pytest.mark.parametrize(
    ("code", "right", "in_place"),
    [
        (Code.QUANTITY_MISMATCH, "3일", True),
        (Code.TERM_SWAPPED, "사공", True),
        (Code.TERM_SWAPPED, "통보", False),
        (Code.MODALITY_CHANGED, "통보하여야 한다", False),
    ],
)
def test_a_figure_or_a_noun_is_corrected_in_place_and_a_verb_never(code, right, in_place):
    finding = Finding.of(code, "다릅니다.", written="틀린 말", source_says=right)
    assert bool(flaw_of(finding, "사공은 3일 안에 관청에 통보하여야 한다.").source_says) == in_place
