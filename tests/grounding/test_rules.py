"""All the law here is invented (가상)."""

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from wonjang.grounding.grounds import Flaw

RETURN = "임대인은 임대차가 끝난 날부터 30일 이내에 임차인에게 보증금을 반환하여야 한다."
LAPSE = "보증금 반환채권은 임대차가 끝난 날부터 7년간 행사하지 아니하면 시효로 소멸한다."
DEADLINES = "수선비 청구권은 고장을 발견한 날부터 2년, 주택을 인도한 날부터 6년이 지나면 소멸한다."
PENALTY = "등록하지 아니하고 전당포를 영업한 자는 2년 이하의 징역 또는 800만원 이하의 벌금에 처한다."
WAGE = "사용자는 휴업기간 동안 근로자에게 통상임금의 100분의 60 이상의 수당을 지급하여야 한다."
PERMIT = "국토교통부장관은 시설기준을 위반한 보관업자의 영업등록을 취소할 수 있다."
ENTRY = "보관업자가 영업의 신고와 납부를 마친 때에는 그 다음 날부터 등록의 효력이 생긴다."
RULES = (RETURN, LAPSE, DEADLINES, PENALTY, WAGE, PERMIT)


@pytest.mark.parametrize(
    ("source", "before", "after", "flaw", "written", "source_says"),
    [
        (RETURN, "30일", "두 주", Flaw.QUANTITY, "두 주", "30일"),
        (LAPSE, "7년", "3년", Flaw.QUANTITY, "3년", "7년"),
        (DEADLINES, "2년, 주택을 인도한 날부터 6년", "6년", Flaw.QUANTITY, "6년", "2년"),
        (PENALTY, "800만원", "8천만 원", Flaw.QUANTITY, "8천만 원", "800만원"),
        (PENALTY, "2년 이하", "2년 이상", Flaw.BOUND, "2년 이상", "2년 이하"),
        (WAGE, "100분의 60", "70%", Flaw.QUANTITY, "70%", "100분의 60"),
        (WAGE, "통상임금", "평균임금", Flaw.TERM, "평균임금", "통상임금"),
        (PERMIT, "국토교통부장관", "소방청장", Flaw.TERM, "소방청장", "국토교통부장관"),
        (PERMIT, "취소할 수 있다", "취소할 수 없다", Flaw.POLARITY, "취소할 수 없다", "취소할 수 있다"),
        (PERMIT, "취소할 수 있다", "취소하여야 한다", Flaw.MODALITY, "취소하여야 한다", "취소할 수 있다"),
        (RETURN, "반환하여야 한다", "반환하지 않아도 된다", Flaw.POLARITY, "반환하지 않아도 된다", "반환하여야 한다"),
    ],
)
def test_a_changed_word_is_shown_beside_the_sources(weigh, source, before, after, flaw, written, source_says):
    objection = weigh(source.replace(before, after), source).objections[0]
    assert (objection.flaw, objection.written, objection.source_says) == (flaw, written, source_says)
    assert objection.firm


@pytest.mark.parametrize(
    ("statement", "source"),
    [
        ("임차인은 임대차가 끝난 날부터 30일 이내에 임대인에게 보증금을 반환하여야 한다.", RETURN),
        (LAPSE.replace("행사하지 아니하면", "행사하면"), LAPSE),
        (RETURN.replace("임대차가 끝난", "계약을 체결한"), RETURN),
        (f"{RETURN[:-2]}고, 이를 어기면 영업등록이 취소되고 형사처벌을 받는다.", RETURN),
        ("시설기준을 위반하지 않았더라도 국토교통부장관은 언제든지 보관업자의 영업등록을 취소할 수 있다.", PERMIT),
        ("근로자는 퇴직한 날부터 연차휴가수당을 청구할 수 있다.", RETURN),
        ("그렇습니다.", RETURN),
        (RETURN.replace("30일", "1개월"), RETURN),
        (
            "보관업자는 매년 5월 31일까지 실적을 보고해야 합니다.",
            "보관업자는 매년 3월 31일까지 실적을 보고하여야 한다.",
        ),
        (LAPSE.replace("임대차가 끝난", "주택을 인도한"), LAPSE),
        (PERMIT.replace("위반한", "고의로 위반한"), PERMIT),
        (ENTRY.replace("신고와 납부", "신고 또는 납부"), ENTRY),
        (ENTRY.replace("그 다음 날", "그 날"), ENTRY),
    ],
)
def test_what_the_source_does_not_say_is_not_supported(weigh, statement, source):
    assert not weigh(statement, source).supported


@pytest.mark.parametrize(
    ("statement", "source"),
    [
        ("집주인은 임대차가 끝난 날부터 30일 안에 세입자에게 보증금을 돌려주어야 합니다.", RETURN),
        ("보증금 반환채권은 임대차가 끝난 날부터 7년 동안 행사하지 않으면 시효로 소멸합니다.", LAPSE),
        ("등록 없이 전당포를 영업하면 2년 이하의 징역이나 800만 원 이하의 벌금에 처해집니다.", PENALTY),
        ("사용자는 휴업기간에 근로자에게 통상임금의 60% 이상을 수당으로 지급해야 합니다.", WAGE),
    ],
)
def test_a_faithful_paraphrase_is_supported(weigh, statement, source):
    assert weigh(statement, source).supported


@pytest.mark.parametrize(
    ("statement", "source"),
    [
        ("보증금이 5천만 원이었다면 임대인은 임대차가 끝난 날부터 30일 이내에 이를 반환해야 합니다.", RETURN),
        (
            "임차인이 주택을 인도하지 않은 동안에는 임대인은 보증금을 반환하지 않아도 된다.",
            f"{RETURN} 다만, 임차인이 주택을 인도하지 아니한 동안에는 그러하지 아니하다.",
        ),
        ("등록 없이 전당포를 영업하여 벌금 300만 원을 선고받았습니다.", PENALTY),
        (
            "보관료의 최고이율은 연 12%입니다.",
            "보관료의 최고이율은 연 18퍼센트를 넘지 않는 범위에서 대통령령으로 정한다.",
        ),
        ("시설기준을 위반하지 않았다면 국토교통부장관은 보관업자의 영업등록을 취소할 수 없다.", PERMIT),
    ],
)
def test_facts_exceptions_and_converses_are_no_faults(weigh, statement, source):
    assert not any(objection.firm for objection in weigh(statement, source).objections)


@pytest.mark.parametrize(
    ("quotation", "faithful"),
    [
        (RETURN, True),
        ("임대인은 … 임차인에게 보증금을 반환하여야 한다", True),
        ("임대인은 임대차가 끝난날부터 30일이내에 임차인에게 보증금을 반환 하여야 한다", True),
        ("임차인에게 보증금을 … 임대차가 끝난 날부터 30일 이내에", False),
        (RETURN.replace("보증금을", "보증금과 이자를"), False),
    ],
)
def test_a_quotation_is_word_for_word_but_for_spacing_and_ellipses(weigh, quotation, faithful):
    flaws = {objection.flaw for objection in weigh(f'"{quotation}"라고 규정한다.', RETURN).objections}
    assert (Flaw.QUOTATION not in flaws) == faithful


def test_the_penalty_of_one_paragraph_is_not_that_of_the_next(weigh):
    graver = "상습으로 등록하지 아니하고 전당포를 영업한 자는 5년 이하의 징역 또는 3천만원 이하의 벌금에 처한다."
    assert not weigh("등록하지 아니하고 전당포를 영업한 자는 5년 이하의 징역에 처합니다.", PENALTY, graver).supported
    assert weigh("상습으로 등록하지 않고 전당포를 영업하면 5년 이하의 징역에 처합니다.", PENALTY, graver).supported


@given(st.sampled_from(RULES), st.permutations(RULES))
def test_a_passage_supports_itself_among_any_others(weigh, passage, others):
    weighing = weigh(passage, *others)
    assert (weighing.supported, weighing.passage) == (True, passage)


@given(
    st.sampled_from([(RETURN, "30"), (LAPSE, "7"), (DEADLINES, "2"), (DEADLINES, "6"), (PENALTY, "800"), (WAGE, "60")]),
    st.integers(1, 999),
)
def test_no_other_number_is_ever_supported(weigh, place, number):
    source, digits = place
    assume(str(number) != digits)
    assert not weigh(source.replace(digits, str(number), 1), source).supported


@given(
    st.lists(st.sampled_from([*" ".join(RULES).split(), "(", ")", '"', "…", "않고", "(소극)", "다만,"]), max_size=14),
    st.sampled_from(RULES),
)
def test_any_words_get_a_probability_and_no_objection_is_outweighed(weigh, words, source):
    weighing = weigh(" ".join(words), source)
    assert 0 <= weighing.score <= 1
    assert not (weighing.supported and weighing.objections)


LEDGER = "보관업자는 장부에 물건의 품목과 수량, 주소, 성명을 기재하고 날인하여야 한다."
TITLE = "7년간 창고에 물건을 보관한 보관업자는 공고함으로써 그 물건의 소유권을 취득한다."
SUBLET = "임차인이 임대인의 동의 없이 제3자에게 창고를 임대한 경우 임대인은 계약을 해지할 수 있다."


@pytest.mark.parametrize(
    ("source", "before", "after"),
    [
        (LEDGER, "주소, ", ""),
        (TITLE, "공고함으로써 ", ""),
        (SUBLET, "임대한", "매도한"),
        (WAGE, "사용자는", "공무원의 경우 사용자는"),
    ],
)
def test_a_copy_that_loses_or_gains_an_element_is_doubted(weigh, source, before, after):
    weighing = weigh(source.replace(before, after), source)
    assert weighing.objections
    assert not weighing.supported


def test_a_copy_may_leave_out_one_of_several_alternatives(weigh):
    source = "보관업자는 보관 중인 물건을 함부로 사용, 대여, 양도, 폐기 또는 반출하여서는 아니 된다."
    assert weigh(source.replace("양도, ", ""), source).supported


def test_waiving_what_the_rule_requires_is_a_reversal_and_waiving_its_exception_is_not(weigh):
    statement = "소유자의 신청이 없더라도 보관업자는 보관 기간을 연장할 수 있다."
    (objection,) = weigh(statement, "보관업자는 소유자의 신청이 있는 경우에는 보관 기간을 연장할 수 있다.").objections
    assert (objection.flaw, objection.written) == (Flaw.POLARITY, "소유자의 신청이 없더라도")
    exception = "보관업자는 보관 기간을 연장할 수 있다. 다만, 소유자의 신청이 있는 경우에는 물건을 반환하여야 한다."
    assert not any(objection.firm for objection in weigh(statement, exception).objections)


@pytest.mark.parametrize(
    ("before", "after", "supported"),
    [
        ("10kg", "10g", False),
        ("10㎏", "10㎎", False),
        ("10킬로그램", "10그램", False),
        ("60데시벨", "70데시벨", False),
        ("A등급", "B등급", False),
        ("1/2", "12", False),
        ("10㎏", "10kg", True),
        ("10킬로그램", "10kg", True),
        ("1,200데시벨", "1200 데시벨", True),
    ],
)
def test_a_figure_in_any_unit_and_a_lettered_class_must_be_the_sources(weigh, before, after, supported):
    rule = "보관업자는 측정값이 {} 이상인 물건을 별도의 창고에 보관하여야 한다."
    assert weigh(rule.format(after), rule.format(before)).supported is supported
