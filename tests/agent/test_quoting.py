"""The drafter that only quotes, on invented law (가상)."""

from datetime import date

import pytest

from wonjang.agent.gathering import gather
from wonjang.agent.paragraphs import answering, in_context, paragraphs_of, to_quote
from wonjang.agent.quoting import quote
from wonjang.corpus.search.searcher import Searcher
from wonjang.evidence.sources import Passage

DAY = date(2026, 6, 5)
FILLER = "그 밖에 필요한 사항은 관리자가 따로 알린다. " * 8


@pytest.fixture(scope="module")
def quoted(sample_corpus):
    searcher = Searcher(sample_corpus)

    def quoted(question):
        gate = gather(question, DAY, sample_corpus, searcher)
        assert not gate.owed
        return {gate.ledger.cited(claim)[0].ref: claim.quote for claim in quote(question, gate, searcher).claims}

    return quoted


def test_the_rule_comes_with_its_proviso_and_the_decrees_figure(quoted):
    answer = quoted("집주인이 보증금을 돌려주지 않으면 어떻게 하나요?")
    assert "다만" in answer["가상주택임대차법 제4조 제1항"]
    assert "100분의 9" in answer["가상주택임대차법 시행령 제2조"]


def test_every_item_of_an_exception_is_quoted(quoted):
    assert {"가상근로법 제4조 제1호", "가상근로법 제4조 제2호"} <= quoted("해고 예고는 며칠 전에 하나요?").keys()


def test_a_question_about_the_penalty_brings_the_article_that_punishes(quoted):
    assert {"가상근로법 제6조", "가상근로법 제9조"} <= quoted("퇴직금을 안 주면 처벌받나요?").keys()


def test_korean_law_is_not_quoted_for_a_question_about_foreign_law(quoted):
    assert quoted("일본 노동법상 해고 예고는 며칠 전에 하나요?") == {}


def test_what_is_merely_nearby_is_left_out(quoted):
    assert list(quoted("연차휴가는 며칠인가요?")) == ["가상근로법 제7조"]


def test_an_overruled_decision_is_not_quoted(quoted):
    answer = quoted("통상적인 사용으로 생긴 마모의 복구 비용을 보증금에서 공제할 수 있나요?")
    assert "대법원 2021다900202" in answer
    assert "대법원 2016다900101" not in answer


@pytest.mark.parametrize("question", ["오늘 점심 뭐 먹지?", "주말에 볼 영화 추천해 줘", "상속포기는 언제까지 하나요?"])
def test_nothing_is_quoted_outside_the_law_that_is_held(quoted, question):
    assert quoted(question) == {}


def article(*texts):
    return paragraphs_of(Passage(text, f"가상도서관법 제2조 제{n}항") for n, text in enumerate(texts, start=1))


def holding(word):
    return lambda texts: [float(word in text) for text in texts]


def numbers(paragraphs):
    return [each.number for each in paragraphs]


def test_of_a_long_article_only_the_paragraph_that_answers_is_chosen():
    paragraphs = article(f"열람실은 개방한다. {FILLER}", f"연체료는 받지 아니한다. {FILLER}")
    assert numbers(answering(paragraphs, "연체료가 있나요?", holding("연체료"), ())) == [2]


def test_a_question_about_time_prefers_the_paragraph_with_a_period():
    paragraphs = article(FILLER, f"대출은 회원이 한다. {FILLER}", f"대출은 14일 동안 한다. {FILLER}")
    assert numbers(answering(paragraphs, "대출은 언제까지인가요?", holding("대출"), ())) == [3]


@pytest.mark.parametrize(
    ("third", "shown"),
    [
        ("제1항에도 불구하고 귀중본은 대출하지 아니한다.", [1, 3]),
        ("귀중본에는 제1항부터 제2항까지를 적용하지 아니한다.", [1, 3]),
        ("제2항에도 불구하고 휴관할 수 있다.", [1]),
        ("제9조제1항에도 불구하고 휴관할 수 있다.", [1]),
        ("제1항의 서식은 관장이 정한다.", [1]),
    ],
)
def test_a_paragraph_brings_those_that_except_from_it(third, shown):
    paragraphs = article("도서는 대출한다.", FILLER * 2, third)
    assert numbers(in_context(paragraphs[:1], paragraphs)) == shown


def test_a_paragraph_brings_the_one_that_it_rests_on():
    paragraphs = article(FILLER * 2, "도서는 대출한다.", "전항의 기간은 14일로 한다.")
    assert numbers(in_context(paragraphs[2:], paragraphs)) == [2, 3]


def test_of_a_long_list_of_penalties_the_item_that_names_the_rule_is_quoted():
    items = [
        Passage(f"다음 각 호의 자는 벌금에 처한다. 제{n}조를 위반한 자 {FILLER}", f"가상도서관법 제9조 제{n}호")
        for n in range(1, 6)
    ]
    (penalty,) = paragraphs_of(items)
    assert to_quote(penalty, holding("없는 말"), ["제4조"]) == (items[3],)


def test_every_degree_of_a_penalty_is_quoted():
    paragraphs = article(
        f"제4조를 다시 위반한 자는 5년 이하의 징역에 처한다. {FILLER}",
        f"제4조의2를 위반한 자는 3년 이하의 징역에 처한다. {FILLER}",
        f"제4조를 위반한 자는 다음과 같이 처벌한다. 1년 이하의 징역 {FILLER}",
    )
    assert numbers(answering(paragraphs, "처벌은?", holding("다시"), ["제4조"])) == [1, 3]


def test_a_penalty_article_alone_also_gives_each_near_degree():
    paragraphs = article(
        f"술을 마시고 다시 운전한 자는 5년 이하의 징역에 처한다. {FILLER}",
        f"약을 먹고 운전한 자는 3년 이하의 징역에 처한다. {FILLER}",
        f"술을 마시고 운전한 자는 1년 이하의 징역에 처한다. {FILLER}",
    )
    assert numbers(answering(paragraphs, "처벌은?", holding("술"), ())) == [1, 3]
