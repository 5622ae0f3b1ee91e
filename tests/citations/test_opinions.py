"""Who speaks in a headnote. The judges and the words are invented (가상)."""

import pytest

from wonjang.grounding.atoms import decision_claims
from wonjang.law.decisions import Decision
from wonjang.law.refs import CaseNumber

COURT = "이 조항은 재산권을 침해하지 아니한다."
OTHER = "이 조항은 재산권을 침해한다."
FOUR, TWO = "재판관 갑일, 재판관 갑이, 재판관 갑삼, 재판관 갑사", "재판관 을일, 재판관 을이"


def speakers(holdings):
    decision = Decision("가상", "헌법재판소", (CaseNumber(2020, "헌바", 901),), None, "가상 사건", holdings=holdings)
    return [(claim.text, claim.minority) for claim in decision_claims(decision)]


@pytest.mark.parametrize(
    ("heading", "kind"),
    [
        (f"등록조항에 대한 {TWO}의 반대의견\r\n", "반대의견"),
        (f"(3) {TWO}의 반대의견\n", "반대의견"),
        (f"{TWO}의 반대의견", "반대의견"),
        (f"[{TWO}의 별개의견 요지] ", "별개의견"),
        ("［소수의견］", "소수의견"),
        (f"{TWO}의 위헌의견\n", "일부 재판관의 위헌의견"),
        (f"{FOUR}의 위헌의견\n", "일부 재판관의 위헌의견"),
        ("[대법관 병일의 의견] ", "일부 대법관의 의견"),
    ],
)
def test_what_follows_the_courts_own_words_under_judges_names_is_not_the_courts(heading, kind):
    other = OTHER.replace("이 조항", "이 사건 조항")
    assert speakers(f"{COURT}\n{heading}{other}") == [(COURT, None), (other, kind)]


def test_of_a_split_bench_only_the_side_that_comes_first_decides():
    assert speakers(
        f"가. {FOUR}의 합헌의견\n{COURT}\n나. {TWO}의 위헌의견\n{OTHER}\n다. 그러므로 청구를 기각한다."
    ) == [
        (COURT, None),
        (OTHER, "일부 재판관의 위헌의견"),
        ("그러므로 청구를 기각한다.", None),
    ]


def test_the_lettered_paragraphs_of_a_dissent_stay_in_it():
    found = speakers(f"가. {COURT}\n나. {TWO}의 반대의견\n가. {OTHER}\n나. {OTHER}\n다. {OTHER}")
    assert [kind for _, kind in found] == [None, "반대의견", "반대의견", "반대의견"]


def test_a_sentence_that_only_mentions_an_opinion_opens_none():
    assert {kind for _, kind in speakers(f"{COURT}\n{TWO}의 반대의견이 있으나 따르지 아니한다. {COURT}")} == {None}
