import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from tests.evidence.shelf import SHELF, having_read, searched
from wonjang.errors import InputError
from wonjang.evidence.ledger import Claim
from wonjang.evidence.repairs import Correct, Drop, Place, Rebind, Requote, apply_repair
from wonjang.evidence.review import MOST_ATTEMPTS, Assessment, Flaw, review_claim, review_draft
from wonjang.evidence.sources import Passage

LEDGER = having_read("대출", "열람", "옛규정").ledger
LOAN = SHELF["대출"].passages[0].text
HOURS = SHELF["열람"].text


def figures(text):
    return re.findall(r"\d+[일원시쪽]?", text)


def by_figures(claim):
    """Supports a sentence whose figures are all in its quote."""
    wrong = [figure for figure in figures(claim.text) if figure not in figures(claim.quote)]
    flaws = tuple(Flaw("figure", "수치가 다릅니다.", figure, figures(claim.quote)[0]) for figure in wrong)
    return Assessment(not flaws, flaws)


@pytest.mark.parametrize(
    ("claim", "repair", "text"),
    [
        (Claim("회원은 도서를 13일 빌린다.", ("E1",), LOAN), type(None), "회원은 도서를 13일 빌린다."),
        (Claim("열람실은 오전 9시부터 연다.", ("E1",), LOAN), Rebind, "열람실은 오전 9시부터 연다."),
        (Claim("열람실은 오전 9시부터 연다.", ("E9",), HOURS), Rebind, "열람실은 오전 9시부터 연다."),
        (Claim("회원은 도서를 3일 동안 빌린다.", ("E1",), LOAN), Correct, "회원은 도서를 13일 동안 빌린다."),
        (Claim("회원은 도서를 3일 또는 5일 동안 빌릴 수 있다.", ("E1",), LOAN), Requote, LOAN),
        (Claim("회원은 도서를 30일 동안 빌릴 수 있다.", ("E3",), SHELF["옛규정"].text), Drop, None),
        (Claim("주차비는 2000원이다.", (), ""), Drop, None),
    ],
)
def test_the_least_invasive_repair_that_verifies_is_chosen(claim, repair, text):
    reviewed = review_claim(claim, LEDGER, by_figures)
    assert type(reviewed.repair) is repair
    assert (reviewed.claim and reviewed.claim.text) == text


def test_a_claim_with_no_finding_is_never_repaired_or_promoted():
    claim = Claim("도서는 빌릴 만하다.", ("E1",), LOAN)
    reviewed = review_claim(claim, LEDGER, lambda _: Assessment(supported=False))
    assert (reviewed.claim, reviewed.repair, reviewed.supported) == (claim, None, False)


def test_an_answer_that_loses_most_of_its_claims_is_blocked():
    sound, unsourced = Claim(LOAN, ("E1",), LOAN), Claim("주차비는 2000원이다.", (), "")
    assert not review_draft([sound, unsourced], LEDGER, by_figures).blocked
    assert review_draft([sound, unsourced, unsourced], LEDGER, by_figures).blocked


@pytest.mark.parametrize(
    "repair", [Requote(Place("E3", 0)), Rebind(Place("E9", 0)), Correct(Place("E1", 0), (0, 2), (9, 11))]
)
def test_a_repair_cannot_use_an_inactive_entry_or_part_of_a_figure(repair):
    assert LOAN[9:11] == "3일"
    with pytest.raises(InputError):
        apply_repair(repair, Claim("5일 동안 빌린다.", ("E1",), LOAN), LEDGER)


words = st.sampled_from([*LOAN.split(), *HOURS.split(), "3일", "1일", "30일", "김가상"])
sentences = st.lists(words, min_size=1, max_size=12).map(" ".join)
claims = st.builds(
    Claim,
    sentences,
    st.lists(st.sampled_from(["E1", "E2", "E3", "E9"]), max_size=2).map(tuple),
    st.sampled_from([LOAN, HOURS, "도서"]),
)


@given(claims, st.data())
def test_no_repair_brings_in_anything_unsourced_whatever_the_verifier_says(claim, data):
    calls = []

    def erratic(candidate):
        calls.append(candidate)
        flaw = Flaw("any", "", data.draw(words), data.draw(words | st.sampled_from(["999일", "박가상", "3일", "00원"])))
        return data.draw(st.sampled_from([Assessment(True), Assessment(False, (flaw,)), Assessment(False, (flaw,))]))

    repaired = review_claim(claim, LEDGER, erratic).claim
    assert len(calls) <= MOST_ATTEMPTS + 1
    if repaired:
        cited = LEDGER.cited(repaired)
        sourced = " ".join([claim.text, *(source.entry.source.text for source in cited)])
        assert {source.entry.id for source in cited} == set(repaired.evidence)
        assert any(source.passage for source in cited)
        assert set(re.findall(r"\d+", repaired.text)) <= set(re.findall(r"\d+", sourced))
        assert set(repaired.text) <= set(sourced)
        assert "박가상" not in repaired.text


def test_a_barred_passage_is_not_replaced_by_its_neighbour():
    void, neighbour = "도서를 찢은 회원은 10일 동안 빌릴 수 없다.", "도서를 잃은 회원은 10일 동안 빌릴 수 없다."
    held = replace(SHELF["대출"], passages=(Passage(void, caveat="무효로 결정되었습니다."), Passage(neighbour)))
    ledger = searched("대출").read(held)[0].ledger
    reviewed = review_claim(Claim(void, ("E1",), void), ledger, by_figures)
    assert (reviewed.claim, reviewed.repair) == (None, Drop())
    assert "무효로 결정" in reviewed.flaws[0].message
