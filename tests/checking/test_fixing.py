import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from wonjang.checking.fixing_edits import GAP_MARK, applied
from wonjang.checking.sources import id_of, read_source
from wonjang.citations.reader import read_citations

LEAVE = "사용자는 1년 동안 일한 근로자에게 {}일의 유급휴가를 주어야 한다"
INTEREST = "보증금 반환채권은 임대차가 끝난 날부터 7년간 행사하지 아니하면 시효로 소멸한다"
AFTEREFFECT = "사고 당시 예상할 수 없었던 후유증이 뒤늦게 나타난 경우, 그 손해배상청구권의 소멸시효는 피해자가 후유증을 안 날부터 진행한다"
INVENTED = "고양이는 옥상에서 생선을 구울 수 있다"


@pytest.fixture(scope="module")
def fix(office):
    return lambda text: office.fix(text, as_of=office.corpus.date)


@pytest.mark.parametrize(
    ("text", "repaired"),
    [
        (f"{LEAVE.format(25)}(가상근로법 제7조).", f"{LEAVE.format(18)}(가상근로법 제7조)."),
        (f"{INTEREST}(가상주택임대차법 제88조).", f"{INTEREST}(가상주택임대차법 제8조)."),
        (f"{INTEREST}(가상주택임대차법 제8조 제2항).", f"{INTEREST}(가상주택임대차법 제8조)."),
        (f"{INTEREST}(가상주택임대차법 제6조(소멸시효)).", f"{INTEREST}(가상주택임대차법 제8조)."),
        (f"{INTEREST}(가상주택임대차법 제8조, 제88조).", f"{INTEREST}(가상주택임대차법 제8조)."),
        (f"{INVENTED}(대법원 2020다1, 가상근로법 제88조).", f"{INVENTED}(대법원 2020다1)."),
        (
            f"{AFTEREFFECT}(대법원 2020. 10. 16. 선고 2019다900505 판결).",
            f"{AFTEREFFECT}(대법원 2020. 10. 15. 선고 2019다900505 판결).",
        ),
        (f"{AFTEREFFECT}(대법원 2090다1 판결).", f"{AFTEREFFECT}(대법원 2020. 10. 15. 선고 2019다900505 판결)."),
        (f"앞 문장이다. {INVENTED}(가상근로법 제88조). 뒤 문장이다.", f"앞 문장이다. {GAP_MARK} 뒤 문장이다."),
        (f"{INVENTED}(가상근로법 제88조). 이 조항은 강행규정이다. 뒤 문장이다.", f"{GAP_MARK} 뒤 문장이다."),
        (f"2. {INVENTED}(가상근로법 제88조).", f"2. {GAP_MARK}"),
        ("| 대법원 2019다900505 | 2020. 10. 16. |", "| 대법원 2019다900505 | 2020. 10. 15. |"),
        (
            "사용자는 3년 동안 일한 근로자에게 25일의 유급휴가를 주어야 합니다(가상근로법 제7조).",
            "사용자는 1년 동안 일한 근로자에게 18일의 유급휴가를 주어야 합니다(가상근로법 제7조).",
        ),
        ("관련 법령: 가상근로법 제88조, 제3조", "관련 법령: 가상근로법 제3조"),
        (
            f"고양이는 생선을 구울 수 있고(가상근로법 제88조), {LEAVE.format(18)}(같은 법 제7조).",
            f"{GAP_MARK}, {LEAVE.format(18)}(가상근로법 제7조).",
        ),
    ],
)
def test_a_fault_gets_the_least_repair_that_verifies(fix, text, repaired):
    fixed = fix(text)
    assert fixed.text == repaired
    assert fixed.report.verdict != "fail"
    assert all(change.reason for change in fixed.changes)


def test_a_statement_of_a_lead_in_is_not_cited_to_one_of_its_items(fix):
    words = "사용자는 근로자를 해고하려면 45일 전에 예고하여야 한다"
    assert fix(f"{words}(가상근로법 제5조(해고의 예고)).").text == f"{words}(가상근로법 제4조)."


@pytest.mark.parametrize(
    ("statement", "law"),
    [
        (AFTEREFFECT, "가상근로법"),  # a decision says it, and a statute was cited
        (INTEREST, "가상근로법"),  # another law says it, under another number
        ("임대인은 보증금을 반환하여야 한다", "가상주택임대차법"),  # an article says it, but with conditions
    ],
)
def test_a_source_found_by_search_stands_in_only_if_it_is_of_the_same_kind_and_words(fix, statement, law):
    assert fix(f"{statement}({law} 제88조).").text == GAP_MARK


@pytest.mark.parametrize(
    "text",
    [
        f"{INVENTED}(대법원 2020다1).",
        "원고는 2020. 1. 2. 가상근로법 제88조에 따라 100만 원을 받았다.",
        "관련 법령: 가상근로법 제3조(퇴직금)",
        f"| 고양이 | {INVENTED}. | 가상근로법 제88조 |",
        "## 2. 고양이의 권리(가상근로법 제88조)",
        f"{INVENTED}(가상근로법 제7조 제3항).",  # the article exists, so the sentence may be mended by it
        "- 사건번호: 2019다900505\n- 선고일: 2020. 10. 16.",
        "대법원 2017. 3. 10. 선고 2016다900101 판결 참조.",  # overruled
        "구 가상주택임대차법(2020. 6. 9. 법률 제90011호로 개정되기 전의 것) 제5조 제1항은 약정한 차임의 100분의 9를 초과하여 증액을 청구하지 못한다고 정한다.",
    ],
)
def test_what_only_the_writer_can_decide_is_left_and_still_reported(fix, text):
    fixed = fix(text)
    assert (fixed.text, fixed.changes) == (text, ())
    assert fixed.report.verdict != "pass"


STATEMENTS = st.one_of(st.sampled_from([INTEREST, AFTEREFFECT, INVENTED]), st.sampled_from([18, 31]).map(LEAVE.format))
CITATIONS = st.sampled_from(
    [
        *(
            "가상근로법 제7조",
            "가상근로법 제88조",
            "가상근로법 제7조 제3항",
            "가상근로법 제7조, 제77조",
            "같은 법 제8조",
        ),
        *("가상주택임대차법 제8조", "가상주택임대차법 제7조", "가상전당포법 제2조", "대법원 2090다1 판결"),
        *("대법원 2020. 10. 16. 선고 2019다900505 판결", "대법원 2016다900101 판결"),
    ]
)
FORMS = st.sampled_from(["{0}({1}).", "{1}에 따르면 {0}.", "- **{1}**: {0}.", "{0}. ({1} 참조)"])
DOCUMENTS = st.lists(st.builds(str.format, FORMS, STATEMENTS, CITATIONS), min_size=1, max_size=4).map("\n\n".join)


@settings(max_examples=150)
@given(DOCUMENTS)
def test_every_word_that_comes_in_is_copied_from_a_source_that_stands(office, fix, text):
    corpus, fixed = office.corpus, fix(text)
    assert applied(text, fixed.changes) == fixed.text
    for change in fixed.changes:
        assert text[slice(*change.span)] == change.before
        if change.kind == "drop":
            assert change.after in ("", GAP_MARK)
        elif change.kind == "respell":
            assert change.after in {each.ref for each in office.check(text, support=False).citations}
        else:
            (lookup,) = office.checker.look_up(read_citations(change.ref, corpus.names), corpus.date)
            source = read_source(corpus, id_of(lookup.found), corpus.date)
            own = " ".join((source.text, source.citation, *(passage.ref for passage in source.passages)))
            assert source.caveat is None
            assert all(word in own for word in re.findall(r"\w+", change.after))


@settings(max_examples=150)
@given(DOCUMENTS)
def test_no_claim_stays_behind_when_its_citation_goes(office, fix, text):
    fixed = fix(text)
    for paragraph in fixed.text.split("\n\n"):
        if re.search("[가-힣]", paragraph.replace(GAP_MARK, "")):
            assert read_citations(paragraph, office.corpus.names), paragraph


@settings(max_examples=100)
@given(DOCUMENTS)
def test_the_result_is_verified_again_and_has_no_more_faults(office, fix, text):
    fixed, day = fix(text), office.corpus.date
    assert fixed.report == office.check(fixed.text, as_of=day)
    before, after = (
        [each.status for each in r.citations].count("fault") for r in (office.check(text, as_of=day), fixed.report)
    )
    assert after < before if fixed.changes else after == before


@pytest.mark.parametrize(
    ("quoted", "repaired"),
    [
        (INTEREST.replace("소멸한다", "없어질 수 없다"), INTEREST),
        (INTEREST.replace("반환채권", "반환채권(이하 ‘제1채권’이라 한다)"), None),
    ],
)
def test_a_quotation_is_restored_to_the_end_of_its_sentence_and_may_keep_a_gloss(fix, quoted, repaired):
    text = "가상주택임대차법 제8조는 “{}.”라고 규정한다."
    assert fix(text.format(quoted)).text == text.format(repaired or quoted)
