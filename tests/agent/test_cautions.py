"""What is said before an answer, on invented law (가상)."""

import pytest

from tests.checking.shelf import addendum, decision, law
from tests.corpus.invented import write
from wonjang import Wonjang
from wonjang.agent.context import Attachment
from wonjang.agent.rendering import QUOTED

DAY = "2024-01-02"
FIRST, SECOND = ("2010-01-05", 91001), ("2021-01-05", 91002)
ACT = """
    제2조(대출 기간) 도서의 대출 기간은 {}일로 한다.
    제3조{}
    제4조(요금) ① 열람료는 회원이 낸다.|② 복사료는 회원이 낸다.|③ {}
    제5조(휴관) ① 도서관은 월요일에 쉰다{}|② 휴관일은 관장이 알린다.
    제6조(회비) 회비는 해마다 낸다.
"""
STILL_APPLIED = "는 헌법에 합치되지 아니한다. 위 조항은 2019. 12. 31.을 시한으로 입법자가 개정할 때까지 계속 적용된다."


def ruling(number, order, **sections):
    return decision(number, "2018-05-31", 전문=f"【주 문】\n{order}\n【이 유】\n생략", **sections)


TEXTS = [
    law(
        "가상서고법",
        ACT.format(14, "(낙서) 도서에 낙서한 자는 1년 이하의 징역에 처한다.", "우송료는 회원이 낸다.", ""),
        law_id="990077",
        act=FIRST,
    ),
    law(
        "가상서고법",
        ACT.format(21, " 삭제 <2021.1.5>", "형편이 어려운 회원에게는 요금을 받지 아니한다.", "."),
        law_id="990077",
        act=SECOND,
        addenda=addendum(FIRST) + addendum(SECOND),
    ),
    law("가상고발법", "제2조(관장의 고발) 「가상서고법」 제3조의 죄는 관장만 고발할 수 있다."),
    ruling(
        "2017헌바901",
        "가상서고법 제3조는 헌법에 위반된다.",
        결정요지="도서에 낙서한 자를 징역으로 처벌하는 것은 지나치다.",
        심판대상조문="가상서고법 제3조",
    ),
    law("가상열람법", "제2조(열람 시간) 열람 시간은 별표 1과 같다."),
    decision(
        "2012다900001", "2012-05-17", 판결요지="책에 줄을 긋는 것도 낙서에 해당한다.", 참조조문="가상서고법 제3조"
    ),
    decision("2012다900002", "2012-05-17", 판결요지="대출 기간에는 휴관일도 들어간다.", 참조조문="가상서고법 제2조"),
    decision("2013나900003", "2013-05-17", "서울고등법원", 판결요지="회원증을 잃은 회원도 열람할 수 있다."),
    ruling("2017헌바902", f"가상서고법 제4조 제1항, 제2항{STILL_APPLIED}"),
    ruling(
        "2017헌바904",
        f"가상서고법 제6조{STILL_APPLIED}",
        판시사항="면제 사유를 규정하지 아니한 가상서고법 제6조가 헌법에 위반되는지 여부(적극)",
    ),
    ruling("2017헌바903", f"가상서고법 제5조 제1항{STILL_APPLIED}"),
]


@pytest.fixture(scope="module")
def ask(tmp_path_factory):
    office = Wonjang(tmp_path_factory.mktemp("home"))
    office.library.add(write(tmp_path_factory.mktemp("law"), {f"{n}.md": text for n, text in enumerate(TEXTS)}))
    yield lambda question, as_of=DAY, **options: office.ask(question, as_of=as_of, **options)
    office.desk.close()


def test_a_question_about_a_crime_that_was_struck_down_and_deleted_is_told_so(ask):
    (caution,) = ask("도서에 낙서하면 처벌받나요?").cautions
    assert all(words in caution for words in ("가상서고법 제3조(낙서)", "2021. 1. 5.", "삭제", "2017헌바901"))


def test_an_article_that_hangs_on_a_deleted_one_is_quoted_only_after_saying_so(ask):
    answer = ask("가상고발법 제2조")
    assert answer.claims
    assert answer.answer.index("가상서고법 제3조(낙서)") < answer.answer.index(QUOTED)
    assert set(answer.cautions) <= set(answer.unverified)


def test_a_deleted_article_that_is_looked_up_is_explained_once(ask):
    answer = ask("가상서고법 제3조")
    assert answer.answer.count("삭제") == 1
    assert "2017헌바901" in answer.cautions[0]


def test_a_ruling_after_the_day_is_said_to_be_later(ask):
    assert "기준일 뒤에" in ask("가상서고법 제3조", "2015-01-05").cautions[0]


@pytest.mark.parametrize(
    ("when", "told"),
    [("2015년", True), ("2020. 3. 2.", True), ("7년 전", True), ("2022년", False), ("2015년생", False)],
)
def test_a_question_about_an_earlier_time_is_told_if_the_words_were_others(ask, when, told):
    answer = ask(f"{when} 일인데, 가상서고법 제2조의 대출 기간은 며칠인가요?")
    assert "21일" in answer.answer
    assert any(when in caution and "가상서고법 제2조" in caution for caution in answer.cautions) is told


def test_nonconforming_words_that_the_legislature_kept_are_quoted_under_one_warning(ask):
    answer = ask("가상서고법 제4조")
    assert [claim.verified for claim in answer.claims] == [False, False, True]
    assert answer.answer.count("2017헌바902") == 1
    assert "제4조 제1항, 제2항에 대하여" in answer.answer


def test_nonconforming_words_that_nobody_mended_in_time_are_left_out(ask):
    """The later text adds only a full stop."""
    answer = ask("가상서고법 제5조")
    assert "월요일" not in answer.answer
    assert "효력을 잃은 부분" in answer.answer


def test_what_an_article_omitted_may_have_been_supplied_by_a_later_act(ask):
    assert not ask("가상서고법 제6조", "2020-06-01").claims
    assert [claim.verified for claim in ask("가상서고법 제6조").claims] == [False]


def test_a_question_about_an_addendum_is_told_that_none_was_read(ask):
    assert "본칙" in ask("가상서고법 부칙 제1조").cautions[0]


def test_a_holding_on_an_article_that_is_gone_is_quoted_only_after_saying_so(ask):
    assert "가상서고법 제3조" in ask("대법원 2012다900001 판결").cautions[0]
    assert not ask("대법원 2012다900001 판결", "2013-01-02").cautions
    assert not ask("대법원 2012다900002 판결").cautions


def test_a_lower_courts_holding_is_said_to_be_one(ask):
    assert any(
        "하급심" in line
        for line in ask("서울고등법원 2013나900003 판결에 따르면 회원증 없이 열람해도 되나요?").unverified
    )


def test_a_table_that_an_article_points_to_is_said_to_be_missing(ask):
    assert any("별표 1" in line for line in ask("가상열람법 제2조").unverified)


def test_a_follow_up_with_nothing_before_it_is_told_so(ask):
    assert "이 질문만 보고" in ask("그럼 대출 기간은요?", matter="가상 사건").cautions[0]
    assert not ask("만약 도서를 빌리면 대출 기간은요?").cautions


def test_a_question_in_english_is_told_which_language_to_use(ask):
    assert "ask in Korean" in ask("How long may I keep a book?").answer


def test_a_clause_of_the_attached_file_is_not_taken_for_a_citation(ask):
    files = [Attachment("약관.txt", "이용 약관\n제7조(대출) 도서의 대출 기간은 3일로 한다.")]
    assert "질문에 적힌" not in ask("제7조는 유효한가요?", files=files).answer
    assert "질문에 적힌" in ask("제8조는 유효한가요?", files=files).answer
