"""Support as `check` reports it, on the invented corpus."""

import unicodedata
from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from wonjang.checking.support import LONGEST_STATEMENT
from wonjang.errors import ModelError
from wonjang.grounding.judge import Opinion

ACT, CASE = "가상주택임대차법", "대법원 2021다900202 판결"
RETURN = "임대인은 임대차가 끝난 날부터 30일 이내에 임차인에게 보증금을 반환하여야 한다"
LAPSE = "보증금 반환채권은 임대차가 끝난 날부터 7년간 행사하지 아니하면 시효로 소멸한다"
LOOSE = "집주인은 밀린 월세만큼은 보증금을 내줄 때 떼고 줄 수 있는 셈입니다"
DISSENT = "마모의 복구 비용은 약정이 없으면 임차인이 그 절반을 부담하여야 한다"


def outcome(citation):
    return citation.status.value, [finding.code.value for finding in citation.findings if finding.level != "note"]


@pytest.mark.parametrize(
    ("text", "status", "codes"),
    [
        (f"{RETURN}({ACT} 제4조 제1항).", "verified", []),
        (f"{LAPSE.replace('7년', '3년')}({ACT} 제8조).", "fault", ["quantity_mismatch"]),
        (f"피고는 {LAPSE.replace('7년', '3년')}고 주장한다({ACT} 제8조).", "review", ["wording_differs"]),
        (f"{RETURN}({ACT} 제4조 제2항).", "fault", ["wrong_paragraph"]),
        (f"{LAPSE}({ACT} 제6조).", "fault", ["off_point"]),
        (
            f'{ACT} 제6조는 "임대인은 주택의 모든 설비를 수선할 의무를 진다"라고 규정한다.',
            "fault",
            ["quotation_altered"],
        ),
        (f"통상적인 사용으로 생긴 마모의 복구 비용은 임대인이 보증금에서 공제할 수 없다({CASE}).", "verified", []),
        (
            f"임대인은 통상적인 사용으로 생긴 마모의 복구 비용을 보증금에서 공제할 수 있다({CASE}).",
            "fault",
            ["polarity_reversed"],
        ),
        (f"{DISSENT}({CASE}).", "fault", ["dissent_as_holding"]),
        (f"{CASE}의 반대의견은 {DISSENT}고 보았다.", "verified", []),
        (
            f"{'임대인은 보증금을 반환하고 ' * (LONGEST_STATEMENT // 10)}끝낸다({ACT} 제4조).",
            "review",
            ["support_not_established"],
        ),
    ],
    ids=lambda value: value[-30:] if isinstance(value, str) else "",
)
def test_statuses(check, text, status, codes):
    assert outcome(check(text)[0]) == (status, codes)


@pytest.mark.parametrize(
    ("text", "suggestion"),
    [(f"{RETURN}({ACT} 제4조 제2항).", f"{ACT} 제4조 제1항"), (f"{LAPSE}({ACT} 제6조).", f"{ACT} 제8조")],
)
def test_a_misplaced_citation_names_the_place_that_fits(check, text, suggestion):
    assert check(text)[0].findings[-1].suggestion == suggestion


def test_a_figure_of_an_earlier_text_is_outdated_and_was_right_then(check):
    text = f"임대인은 약정한 차임의 8%를 초과하여 증액을 청구하지 못한다({ACT} 제5조 제1항)."
    (now,), (then,) = check(text), check(text, date(2019, 1, 1))
    assert outcome(now) == ("fault", ["quantity_outdated"])
    assert all(words in now.findings[-1].message for words in ("제90011호", "2020. 7. 1.", "100분의 4"))
    assert then.status == "verified"


def test_what_is_not_established_is_shown_beside_the_closest_passage(check):
    (citation,) = check(f"{LOOSE}({ACT} 제4조).")
    assert outcome(citation) == ("review", ["support_not_established"])
    assert citation.passage.startswith("임대인은 보증금에서 밀린 차임과")


def test_a_source_that_adds_nothing_is_not_verified_by_its_neighbour_in_a_list(check):
    citations = check(f"{LAPSE}({ACT} 제8조, 제6조).")
    assert [citation.status for citation in citations] == ["verified", "review"]


def test_naming_a_thing_checks_only_that_the_source_has_it(check):
    rest = "받은 사람은 그 사실을 다음 달 말일까지 관할 세무서에 빠짐없이 알려야 한다."
    (there,), (absent,) = (check(f"{ACT} 제4조에 따른 {thing} {rest}") for thing in ("보증금을", "퇴직금을"))
    assert (there.status, there.scope, absent.status) == ("verified", "existence", "review")


@given(
    st.sampled_from([RETURN, RETURN.replace("30일", "14일"), RETURN.replace("하여야 한다", "하지 않아도 된다")]),
    st.data(),
)
def test_a_line_wrapped_anywhere_or_decomposed_changes_nothing(check, sentence, data):
    cut = data.draw(st.integers(25, len(sentence) - 1))
    clean, wrapped = f"{sentence}({ACT} 제4조).", f"{sentence[:cut]}\n{sentence[cut:]}({ACT} 제4조)."
    assert (
        outcome(check(wrapped)[0]) == outcome(check(unicodedata.normalize("NFD", clean))[0]) == outcome(check(clean)[0])
    )


class Fixed:
    name = "가상 모델"

    def __init__(self, support, quote=None):
        self.support, self.quote = support, quote

    def weigh(self, statement, passages):
        if self.support is None:
            raise ModelError("시간 초과")
        return Opinion(self.support, self.quote or passages[0])


def test_a_judge_clears_what_the_rules_leave_open_and_is_named(check):
    (citation,) = check(f"{LOOSE}({ACT} 제4조).", judges=[Fixed(0.99)])
    assert citation.status == "verified"
    assert Fixed.name in citation.findings[-1].message


@pytest.mark.parametrize("judge", [Fixed(0.99, "원문에 없는 말"), Fixed(0.5), Fixed(None)])
def test_a_judge_with_no_verbatim_quote_or_no_opinion_clears_nothing(check, judge):
    assert check(f"{LOOSE}({ACT} 제4조).", judges=[judge])[0].status == "review"


@given(
    st.floats(0, 1),
    st.sampled_from([("30일", "14일"), ("하여야 한다", "하지 않아도 된다"), ("30일 이내", "30일 이상")]),
)
def test_no_judge_overrules_a_rule_or_makes_a_fault(check, support, change):
    faulty = f"{RETURN.replace(*change)}({ACT} 제4조)."
    assert outcome(check(faulty, judges=[Fixed(support)])[0]) == outcome(check(faulty)[0]) != ("verified", [])
    assert check(f"{LOOSE}({ACT} 제4조).", judges=[Fixed(support)])[0].status != "fault"
