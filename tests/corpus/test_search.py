"""Search on invented law (가상), and the data that it ships."""

import unicodedata
from concurrent.futures import ThreadPoolExecutor
from datetime import date

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.corpus.invented import amended, decision, enacted, write
from wonjang import Wonjang
from wonjang.corpus.search import building, guide, vocabulary
from wonjang.corpus.search.hits import RELEVANT
from wonjang.corpus.search.ragged import Ragged, best
from wonjang.corpus.search.references import Scope, references
from wonjang.corpus.search.searcher import LONGEST_QUERY, Searcher
from wonjang.corpus.search.speech import spoken_stem
from wonjang.corpus.search.tables import FOLDER
from wonjang.corpus.search.terms import plain, stem, words
from wonjang.errors import InputError, LimitError, SetupError

DAY = date(2026, 6, 5)
DEPOSIT = "집주인이 보증금을 돌려주지 않으면 어떻게 하나요?"


@pytest.fixture(scope="module")
def searcher(sample_corpus):
    return Searcher(sample_corpus)


def refs(hits):
    return [str(hit.ref) for hit in hits]


@pytest.mark.parametrize(
    ("question", "ref"),
    [
        (DEPOSIT, "가상주택임대차법 제4조"),
        ("월세를 얼마나 올릴 수 있나요?", "가상주택임대차법 제5조"),
        ("셋집 보일러가 고장 났는데 집주인이 안 고쳐 줘요", "가상주택임대차법 제6조"),
        ("예고도 없이 갑자기 잘렸어요", "가상근로법 제4조"),
        ("연차는 며칠이에요?", "가상근로법 제7조"),
        ("퇴직금", "가상근로법 제6조"),
    ],
)
def test_everyday_words_find_the_article(searcher, question, ref):
    first = searcher.search(question, as_of=DAY, kind="statute")[0]
    assert (str(first.ref), first.score >= RELEVANT) == (ref, True)


@pytest.mark.parametrize("question", ["오늘 점심 뭐 먹지?", "음주운전 처벌은?", "zzz", "???"])
def test_nothing_is_relevant_to_what_the_corpus_does_not_cover(searcher, question):
    assert all(hit.score < RELEVANT for hit in searcher.search(question, as_of=DAY))


@pytest.mark.parametrize("ref", ["가상근로법 제7조", "가상주택임대차법 제3조의2", "대법원 2019다900505"])
def test_a_citation_in_the_query_comes_first(searcher, ref):
    first = searcher.search(f"보증금 반환에 {ref} 적용되나요", as_of=DAY)[0]
    assert (str(first.ref), first.score) == (ref, 1)


@pytest.mark.parametrize(
    ("query", "ref", "day", "found"),
    [
        ("계약갱신 요구", "가상주택임대차법 제3조의2", date(2020, 12, 31), False),
        ("계약갱신 요구", "가상주택임대차법 제3조의2", date(2021, 1, 1), True),
        ("전자문서 임대차계약", "가상주택임대차법 제10조", DAY, False),
        ("전자문서 임대차계약", "가상주택임대차법 제10조", date(2099, 1, 1), True),
    ],
)
def test_only_articles_in_force_on_the_day_are_found(searcher, query, ref, day, found):
    assert (ref in refs(searcher.search(query, as_of=day))) is found


def test_a_cited_article_that_is_not_in_force_comes_with_a_warning(searcher):
    first = searcher.search("가상주택임대차법 제10조", as_of=DAY)[0]
    assert (str(first.ref), bool(first.warning)) == ("가상주택임대차법 제10조", True)


def test_an_overruled_decision_is_marked_and_follows_the_one_that_overruled_it(searcher):
    hits = searcher.search("통상적인 사용으로 생긴 마모 복구 비용 보증금 공제", as_of=DAY, kind="decision")
    place = refs(hits).index("대법원 2016다900101")
    assert "2021다900202" in hits[place].warning
    assert refs(hits).index("대법원 2021다900202") < place


def test_a_struck_down_article_is_marked(searcher):
    assert "위헌" in searcher.search("야간 집회의 금지", as_of=DAY, kind="statute")[0].warning


def test_an_extra_query_adds_its_hits(searcher):
    hits = searcher.search(DEPOSIT, as_of=DAY, kind="statute", k=3, extra_queries=["연차 유급휴가"])
    assert {"가상주택임대차법 제4조", "가상근로법 제7조"} <= set(refs(hits))


def test_decomposed_and_full_width_text_finds_the_same(searcher):
    typed = unicodedata.normalize("NFD", DEPOSIT).replace(" ", "\u3000").replace("?", "\uff1f")
    assert searcher.search(typed, as_of=DAY) == searcher.search(DEPOSIT, as_of=DAY)


@pytest.mark.parametrize(
    ("query", "error"), [(" \n", InputError), ("가" * (LONGEST_QUERY + 1), LimitError)], ids=["blank", "long"]
)
def test_a_bad_query_is_refused(searcher, query, error):
    with pytest.raises(error):
        searcher.search(query, as_of=DAY)


@given(
    st.lists(
        st.sampled_from(["보증금", "해고", "제4조", "가상근로법", " ", "?", "\n"]) | st.text(max_size=4), min_size=1
    )
    .map("".join)
    .filter(str.strip)
)
def test_any_text_gives_distinct_hits_in_order_of_score(searcher, query):
    hits = searcher.search(query, as_of=DAY, k=5)
    scores = [hit.score for hit in hits]
    assert scores == sorted(scores, reverse=True)
    assert all(0 <= score <= 1 for score in scores)
    assert len(set(refs(hits))) == len(hits) <= 5


def test_threads_get_the_same_hits(sample_corpus, searcher):
    queries = [f"{DEPOSIT} {'해고 ' * count}" for count in range(24)]
    shared = Searcher(sample_corpus)
    with ThreadPoolExecutor(4) as pool:
        found = list(pool.map(lambda query: shared.search(query, as_of=DAY), queries))
    assert found == [searcher.search(query, as_of=DAY) for query in queries]


LOANS = enacted({1: "도서관은 주민에게 열람실을 개방한다.", 2: "도서의 대출 기간은 14일로 한다."})
OTHERS = {
    f"other-{n}.md": enacted({1: f"{name}의 관리자는 시설을 점검한다."}, name=f"가상{name}법", law_id=f"99010{n}")
    for n, name in enumerate(["수영장", "박물관", "공원", "주차장", "극장", "시장", "항구", "정원"])
}
DECISIONS = {f"case-{n}.md": decision(n, f"2021다90000{n}") for n in range(1, 9)}


@pytest.fixture
def added(home, tmp_path, monkeypatch):
    """Imports files, and gives an office on the result with the laws and decisions that the index read for it."""
    written, write_index = [], building.write_index
    monkeypatch.setattr(building, "write_index", lambda *given: (written.append(given[2:4]), write_index(*given)))

    def add(files):
        Wonjang().library.add(write(tmp_path / str(len(written)), files))
        laws, decisions = written[-1]
        return Wonjang(), [law.name for law in laws], len(decisions)

    add({"loans.md": LOANS, **OTHERS, **DECISIONS})
    return add


def test_an_amendment_is_indexed_alone_and_keeps_its_headnotes(added):
    office, laws, decisions = added(
        {"new.md": amended(LOANS, {1: "도서관은 악기를 빌려준다."}, 200, "2022-01-04", "2022-07-01")}
    )
    assert (laws, decisions) == (["가상도서관법"], 0)
    assert refs(office.search("악기", kind="statute"))[0] == "가상도서관법 제1조"
    assert refs(office.search("연체료", kind="statute"))[0] == "가상도서관법 제2조"
    assert refs(office.search("수영장 시설 점검", kind="statute"))[0] == "가상수영장법 제1조"


def test_a_new_decision_is_indexed_alone_and_votes(added):
    office, laws, decisions = added({"new.md": decision(20, "2021다900020", "훼손한 책은 변상한다.")})
    assert (laws, decisions) == ([], 1)
    assert refs(office.search("훼손 변상", kind="decision"))[0] == "대법원 2021다900020"
    assert refs(office.search("훼손 변상", kind="statute"))[0] == "가상도서관법 제2조"


def test_an_offices_own_rules_are_searchable(added):
    rules = "가상상사 취업규칙\n제1조(목적) 이 규칙은 복무 기준을 정한다.\n제2조(안식휴가) 5년을 근속한 사원에게 안식휴가를 준다.\n"
    office, laws, _ = added({"취업규칙.txt": rules})
    assert laws == ["가상상사 취업규칙"]
    assert refs(office.search("안식휴가는 언제 받나요?"))[0] == "가상상사 취업규칙 제2조"


def test_a_damaged_index_is_named_and_the_next_import_rebuilds_it(added):
    (Wonjang().corpus.folder / FOLDER / "tables.articles.law.npy").write_bytes(b"")
    with pytest.raises(SetupError, match="reindex"):
        Wonjang().search("대출")
    office, laws, _ = added({"new.md": decision(20, "2021다900020")})
    assert len(laws) == 1 + len(OTHERS)
    assert refs(office.search("대출 기간", kind="statute"))[0] == "가상도서관법 제2조"


@pytest.mark.parametrize(
    ("word", "root"),
    [
        ("임대인은", "임대인"),
        ("해고하려면", "해고"),
        ("허가", "허가"),
        ("손해를", "손해"),
        ("돈을", "돈"),
        ("근로자에게는", "근로자"),
    ],
)
def test_a_stem_has_no_particle(word, root):
    assert stem(word) == root


@pytest.mark.parametrize(
    ("word", "root"),
    [
        ("있나요", ""),
        ("그런데", ""),
        ("갚았는데", "갚"),
        ("갚지", "갚"),
        ("잘렸습니다", "잘려"),
        ("하자", "하자"),
        ("이혼하려고", "이혼"),
    ],
)
def test_speech_loses_its_endings_and_idle_words(word, root):
    assert spoken_stem(word)[0] == root


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("제3조제1항 및 제4조의2를 위반한 자", [(Scope.SAME_LAW, 3000), (Scope.SAME_LAW, 4002)]),
        ("제3조부터 제5조까지", [(Scope.SAME_LAW, 3000), (Scope.SAME_LAW, 4000), (Scope.SAME_LAW, 5000)]),
        ("법 제8조에 따른", [(Scope.ACT, 8000)]),
        ('「가상근로법」(이하 "법"이라 한다) 제8조', [(Scope.ACT, 8000)]),
        ("전2조의 미수범은", [(Scope.SAME_LAW, 2000), (Scope.SAME_LAW, 2002)]),
        ("「가상근로법」 제3조에 따른", []),
    ],
)
def test_references_inside_a_family_of_laws(text, named):
    assert list(references(text, [1000, 2000, 2002])) == named


def test_a_vocabulary_entry_needs_a_cue_from_each_of_its_groups():
    def legal(text):
        own = words(plain(text))
        return " ".join(entry.legal for entry in vocabulary.legal_wording(own, list(map(stem, own))))

    assert "차임연체" in legal("월세가 밀렸어요")
    assert "차임연체" not in legal("숙제가 밀렸어요")


def test_every_line_of_the_guide_names_an_article_and_has_words():
    assert all(entry.places and all(law for law, _ in entry.places) and entry.words for entry, _ in guide.entries())


@given(st.lists(st.lists(st.integers(0, 9), max_size=5), max_size=8))
def test_inverting_rows_twice_sorts_them(rows):
    again = Ragged.of(rows).inverted(10).inverted(len(rows))
    assert [again.row(index).tolist() for index in range(len(rows))] == list(map(sorted, rows))


@given(st.lists(st.integers(-3, 5)), st.integers(1, 6))
def test_the_best_are_the_highest_positive_scores(scores, count):
    expected = sorted((index for index, score in enumerate(scores) if score > 0), key=lambda index: -scores[index])
    assert best(np.array(scores, float), count).tolist() == expected[:count]


def test_a_decree_without_articles_gives_the_figure_that_its_act_leaves_to_it(added):
    act = enacted(
        {1: "도서의 연체료는 하루 500원의 범위에서 대통령령으로 정한다."}, name="가상연체료법", law_id="990201"
    )
    words = "「가상연체료법」 제1조에 따른 연체료는 하루 100원으로 한다."
    decree = enacted({0: words}, name="가상연체료법 제1조의 금액에 관한 규정", law_id="990202")
    office, _, _ = added({"act.md": act, "decree.md": decree})
    quoted = {claim.refs[0]: claim.quote for claim in office.ask("도서 연체료는 하루에 얼마인가요?").claims}
    assert quoted["가상연체료법 제1조의 금액에 관한 규정"] == words
