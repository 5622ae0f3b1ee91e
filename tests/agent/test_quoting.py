"""The drafter that only quotes, on invented law (가상)."""

from datetime import date
from types import SimpleNamespace

import pytest

from wonjang.agent import holdings
from wonjang.agent.gathering import gather
from wonjang.agent.paragraphs import answering, in_context, paragraphs_of, to_quote
from wonjang.agent.quoting import quote
from wonjang.corpus.search.query import read_query
from wonjang.corpus.search.ranking import Index
from wonjang.corpus.search.searcher import Searcher
from wonjang.corpus.search.tables import FOLDER
from wonjang.evidence.gate import Gate, GatePolicy
from wonjang.evidence.sources import Hit, Passage, Source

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


def held(title, texts, question, word, covered=0.0):
    identity = {"kind": "decision", "court": "대법원"}
    source = Source(
        "case:1", "대법원 2020다900001", title, " ".join(texts), tuple(map(Passage, texts)), identity=identity
    )
    gate, _ = Gate(GatePolicy(read_tokens=None)).search(question, [Hit(source.id, title, 0.9)])
    (entry,) = gate.read(source)[0].ledger.active
    chosen = holdings.holding(entry, question, lambda texts: [0.5 * (word in text) for text in texts], covered)
    return [text for text in texts if Passage(text) in chosen]


@pytest.mark.parametrize("covered", [0.0, None])
def test_the_view_that_a_court_gave_up_is_not_quoted_for_the_one_that_it_took(covered):
    texts = ["사공의 정년을 50세로 보는 견해를 유지하여 왔다.", "사정이 변하였다.", "이제는 55세로 봄이 타당하다."]
    assert held("손해배상[사공의 정년]", texts, "사공은 몇 살까지 일하나요?", "사공", covered) == texts[2:]


def test_a_leading_case_gives_its_rule_and_not_one_of_its_reasons():
    texts = ["나룻배를 두 번 팔아 먼저 산 사람을 해치면 죄가 된다.", "그 이유는 다음과 같다.", "① 나룻배는 값이 크다."]
    assert held("배임(나룻배 사건)", texts, "나룻배를 두 번 팔면?", "나룻배") == texts[:1]
    another_point = ["삯은 미리 받는다.", *texts[1:]]
    assert held("배임(나룻배 사건)", another_point, "나룻배를 두 번 팔면?", "나룻배") == texts[2:]
    assert held("배임", texts, "나룻배를 두 번 팔면?", "나룻배") == []


def chosen_of(question, *articles):
    """Each article as its law, title and score."""
    gate = Gate(GatePolicy(threshold=0.1))
    gate, _ = gate.search(question, [Hit(law, title, score) for law, title, score in articles])
    for law, title, _ in articles:
        identity, text = (
            {"kind": "statute", "law": law, "article": "2", "branch": "0"},
            f"{title}에 관한 가상의 조문이다.",
        )
        gate, _ = gate.read(Source(law, f"{law} 제2조", title, text, (Passage(text),), identity=identity))
    searcher = SimpleNamespace(nearness=lambda _, texts: [0.0] * len(texts))
    return [gate.ledger.cited(claim)[0].entry.source.id for claim in quote(question, gate, searcher).claims]


def test_an_act_for_other_people_is_quoted_only_if_the_question_is_about_them():
    articles = ("가상근로법", "휴가", 0.9), ("가상선원법", "휴가", 0.8)
    assert chosen_of("휴가는 며칠인가요?", *articles) == ["가상근로법"]
    assert chosen_of("어선에서 일하는데 휴가는 며칠인가요?", *articles) == ["가상근로법", "가상선원법"]


def test_an_article_whose_title_is_the_question_need_not_score_as_high():
    articles = ("가상보험법", "급여", 0.9), ("가상돌봄법", "돌봄 휴가", 0.5), ("가상근로법", "결근", 0.5)
    assert chosen_of("돌봄휴가는 며칠인가요?", *articles) == ["가상보험법", "가상돌봄법"]


def test_a_figure_that_an_item_of_a_lesser_article_leaves_to_a_decree_is_brought():
    texts = {
        ("가상도서관법", 0.9, ""): "연체료는 대출자가 낸다.",
        ("가상서고법", 0.8, " 제1호"): "다음 각 호의 돈을 받는다. 대통령령으로 정하는 연체료",
        ("가상서고법", 0.8, " 제2호"): "다음 각 호의 돈을 받는다. 복사료",
        ("가상서고법 시행령", 0.2, ""): "법 제2조제1호의 연체료는 300원으로 한다.",
    }
    hits = {law: Hit(law, law, score) for law, score, _ in texts}
    gate, _ = Gate(GatePolicy(threshold=0.1)).search("연체료", list(hits.values()))
    for law in hits:
        passages = tuple(Passage(text, f"{law} 제2조{at}") for (own, _, at), text in texts.items() if own == law)
        identity = {"kind": "statute", "law": law, "article": "2", "branch": "0"}
        gate, _ = gate.read(Source(law, f"{law} 제2조", "", "", passages, identity=identity))
    searcher = SimpleNamespace(nearness=lambda _, texts: [0.0] * len(texts))
    assert any("300원" in claim.text for claim in quote("연체료는 얼마인가요?", gate, searcher).claims)


def test_an_age_is_not_read_as_a_killing(sample_corpus):
    tables = Index(sample_corpus.folder / FOLDER).tables
    assert read_query("해고는 몇 살인가요?", tables).unknown < read_query("해고는 살인가요?", tables).unknown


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


def test_a_figure_comes_with_the_other_figures_for_the_same_thing():
    paragraphs = article(
        "정회원에게는 14일의 대출기간을 주어야 한다.",
        FILLER,
        "준회원에게는 7일의 대출기간을 주어야 한다.",
        "휴관은 3일 전에 알린다.",
    )
    assert numbers(answering(paragraphs, "며칠인가요?", holding("회원"), ())) == [1, 3]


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
