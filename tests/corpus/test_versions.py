import tarfile
import tempfile
from datetime import date, timedelta
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from tests.corpus.invented import LIBRARY, LONGER_LOANS, Text, amended, enacted, repealed, write
from wonjang.corpus.addenda import parse_addendum
from wonjang.corpus.articles import parse_article
from wonjang.corpus.history.commencement import read_commencement
from wonjang.corpus.importing import importer
from wonjang.corpus.provisions import InForce
from wonjang.corpus.store import Corpus
from wonjang.law.refs import Numbered, Pinpoint


def corpus_of(folder, *texts):
    """Without the graph and the index, which dates do not need."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(importer, "derive", lambda *_: None)
        importer.add(folder / "corpus", [write(folder / "law", {f"{n}.md": text for n, text in enumerate(texts)})])
    return Corpus.open(folder / "corpus")


def standing(corpus, number, day, name="가상도서관법"):
    """The words in force, with a question mark if in doubt, or else why there are none."""
    day = date.fromisoformat(day)
    provision = corpus.provision(corpus.law_on(name, day), Numbered(*map(int, str(number).split("의"))), day)
    if isinstance(provision, InForce):
        return provision.article.text() + ("?" if provision.doubt else "")
    return type(provision).__name__


def test_a_law_whose_repeal_is_not_held_ends_when_another_takes_its_name(tmp_path):
    successor = enacted({2: "대출 기간은 7일로 한다."}, 900, "2024-01-02", "2024-03-01", law_id="990002")
    corpus = corpus_of(tmp_path, LIBRARY, successor)
    old = corpus.law(LIBRARY.law_id)
    assert isinstance(corpus.provision(old, Numbered(2), date(2024, 2, 29)), InForce)
    assert not isinstance(corpus.provision(old, Numbered(2), date(2024, 3, 1)), InForce)
    assert standing(corpus, 2, "2024-03-01") == "대출 기간은 7일로 한다."


def test_an_act_that_starts_first_does_not_bring_forward_one_promulgated_before_it(tmp_path):
    quick = amended(LONGER_LOANS, {"2의2": "연장할 수 있다."}, 300, "2022-02-03", "2022-02-03")
    corpus = corpus_of(tmp_path, LIBRARY, LONGER_LOANS, quick)
    assert "14일" in standing(corpus, 2, "2022-06-30")
    assert standing(corpus, "2의2", "2022-02-02") == "NotYetInForce"
    assert standing(corpus, 2, "2022-07-01") == "대출 기간은 21일로 한다."
    assert standing(corpus, "2의2", "2022-07-01") == "연장할 수 있다."
    assert standing(corpus, 9, "2022-07-01") == "Absent"


@pytest.mark.parametrize(
    ("proviso", "expected"),
    [
        ("제2조의 개정규정은 2023년 1월 1일부터", ("14", "14", "21")),
        ("제2조의 개정규정은 공포한 날부터", ("21", "21", "21")),
        ("제2조의 개정규정(어린이에 관한 부분에 한정한다)은 2023년 1월 1일부터", ("14", "21?", "21")),
        ("제2조의 개정규정은 대통령령으로 정하는 날부터", ("21?", "21?", "21?")),
        ("제2조의 개정규정은 공포 후 1년을 넘지 아니하는 범위에서 대통령령으로 정하는 날부터", ("21?", "21?", "21")),
        ("제2조의 개정규정은 공포한 날(어린이에 관한 사항은 공포 후 1년이 경과한 날)부터", ("21?", "21?", "21")),
    ],
)
def test_an_addendum_stages_an_article(tmp_path, proviso, expected):
    first = enacted({1: "목적", 2: "14"})
    corpus = corpus_of(
        tmp_path, first, amended(first, {2: "21"}, 200, "2022-01-04", "2022-07-01", f"다만, {proviso} 시행한다.")
    )
    assert tuple(standing(corpus, 2, day) for day in ("2022-02-01", "2022-08-01", "2023-02-01")) == expected


@pytest.mark.parametrize(
    ("lapse", "expected"),
    [
        ("제2조의 개정규정은 2023년 12월 31일까지 효력을 가진다.", ("21", "21?", "28")),
        ("제2조의 개정규정은 이 법 시행일부터 1년간 효력을 가진다.", ("21?", "21?", "28")),
        ("제1조의 개정규정은 2023년 12월 31일까지 그 효력을 가진다.", ("21", "21", "28")),
        ("이 법은 2023년 12월 31일까지 효력을 가진다.", ("21", "21", "28")),
    ],
)
def test_words_past_their_last_day_are_in_doubt_until_they_are_written_anew(tmp_path, lapse, expected):
    first = enacted({1: "목적", 2: "14"})
    second = amended(first, {2: "21"}, 200, "2022-01-04", "2022-07-01", f"\n\n② {lapse}")
    corpus = corpus_of(tmp_path, first, second, amended(second, {2: "28"}, 300, "2025-01-02", "2025-02-01"))
    assert tuple(standing(corpus, 2, day) for day in ("2023-12-31", "2024-01-01", "2025-02-01")) == expected


def test_two_acts_that_each_print_an_article_without_the_other_leave_it_in_doubt(tmp_path):
    first = enacted({1: "목적", 2: "14", 3: "옛 말"})
    slow = amended(first, {1: "새 목적", 2: "21", 3: "새 말"}, 200, "2022-01-04", "2022-07-01")
    quick = amended(replace(slow, articles=first.articles), {2: "15"}, 300, "2022-02-03", "2022-02-03")
    joined = amended(replace(quick, articles=slow.articles), {4: "덧붙임"}, 400, "2023-01-03", "2023-01-03")
    corpus = corpus_of(tmp_path, first, slow, quick, joined)
    assert [standing(corpus, 2, day) for day in ("2022-03-01", "2022-07-01", "2023-01-03")] == ["15", "21?", "21"]
    assert standing(corpus, 3, "2022-07-01") == "새 말"


def test_a_law_from_before_the_republic_is_not_taken_to_be_alive(tmp_path):
    assert standing(corpus_of(tmp_path, enacted({2: "14"}, 1, "1946-10-05", "1946-10-05")), 2, "2024-01-01") == "14?"


def test_a_whole_law_can_lapse(tmp_path):
    addendum = (
        "제1조(시행일) 이 법은 공포한 날부터 시행한다.\n\n제2조(유효기간) 이 법은 2023년 12월 31일까지 효력을 가진다."
    )
    corpus = corpus_of(
        tmp_path, Text(articles={2: "14"}, addenda=((100, "2020-01-02", addendum),), effective="2020-01-02")
    )
    assert [standing(corpus, 2, day) for day in ("2023-12-31", "2024-01-01")] == ["14", "14?"]


def test_a_text_that_is_not_held_is_never_guessed(tmp_path):
    third = amended(LONGER_LOANS, {1: "삭제 <2024.1.2>"}, 300, "2024-01-02", "2024-03-01")
    corpus = corpus_of(tmp_path, LIBRARY, third)
    days = ("2021-01-01", "2023-01-01", "2024-03-01")
    assert [standing(corpus, 1, day) for day in days] == [LIBRARY.articles[1], "NotHeld", "Deleted"]


def test_a_reused_name_means_the_law_of_that_day(tmp_path):
    successor = enacted({2: "새 법"}, 500, "2024-05-01", "2024-05-01", law_id="990002")
    corpus = corpus_of(tmp_path, LIBRARY, repealed(LIBRARY, 400, "2023-01-01"), successor)
    days = ("2022-12-31", "2023-01-01", "2024-05-01")
    assert [standing(corpus, 2, day) for day in days] == [LIBRARY.articles[2], "Repealed", "새 법"]


@settings(max_examples=25)
@given(st.lists(st.tuples(st.integers(1, 4), st.integers(1, 200), st.integers(0, 400)), min_size=1, max_size=5))
def test_words_given_without_doubt_are_those_of_the_last_act_to_have_started(acts):
    texts, day, changes = [enacted({1: "처음", 2: "처음", 3: "처음"})], date(2020, 3, 1), []
    for at, (article, gap, delay) in enumerate(acts):
        day += timedelta(days=gap)
        changes.append((article, day + timedelta(days=delay), f"개정 {at}"))
        texts.append(amended(texts[-1], {article: f"개정 {at}"}, 200 + at, str(day), str(changes[-1][1])))
    with tempfile.TemporaryDirectory() as folder:
        corpus = corpus_of(Path(folder), *texts)
        for asked in {starts + timedelta(days=shift) for _, starts, _ in changes for shift in (-1, 0)}:
            for number in (1, 2, 3, 4):
                own = [(starts <= asked, words) for article, starts, words in changes if article == number]
                started = [words for has_started, words in own if has_started]
                found = standing(corpus, number, str(asked))
                if [flag for flag, _ in own] != sorted((flag for flag, _ in own), reverse=True):
                    assert found.endswith("?") or found == "NotYetInForce"  # no text prints the words of that day
                elif started or number < 4:
                    assert found == (started or ["처음"])[-1]
                else:
                    assert found == ("NotYetInForce" if own else "Absent")
        corpus.close()


@pytest.mark.parametrize(
    ("words", "starts"),
    [
        ("공포한 날", date(2021, 8, 31)),
        ("공포 후 6개월이 경과한 날", date(2022, 3, 1)),
        ("공포후 20일이 경과한 날", date(2021, 9, 21)),
        ("단기 4355년 1월 1일", date(2022, 1, 1)),
        ("조약이 발효하는 날", None),
    ],
)
def test_the_day_that_an_act_starts(words, starts):
    assert (
        read_commencement(parse_addendum(f"부칙 <제1호,2021.8.31>\n\n이 법은 {words}부터 시행한다.")).starts == starts
    )


def test_an_article_is_kept_down_to_its_subitems():
    article = parse_article(
        "제3조의2 (정의)\n\n**①** 뜻은 다음 각 호와 같다. <개정 2020.6.9>\n\n  1\\. 삭제 <2020.6.9>\n"
        "  1의2\\. 다음 각 목의 것\n    가\\. 책\n\n**②** 다음 각 호는 뺀다."
    )
    assert (article.number, article.title, article.amended) == (Numbered(3, 2), "정의", (date(2020, 6, 9),))
    assert article.within(Pinpoint(1, Numbered(1)))[0].deleted
    assert article.text(Pinpoint(1, Numbered(1, 2), "가")).split("\n")[1:] == ["  1의2. 다음 각 목의 것", "    가. 책"]
    assert [omission.pinpoint for omission in article.omissions] == [Pinpoint(2)]


@pytest.fixture(scope="module")
def real(shared, tmp_path_factory):
    wanted, texts = {"주택임대차보호법", "민사소송법", "근로기준법", "형사소송법"}, []
    for name in ("statutes", "statute-history"):
        with tarfile.open(shared / "data" / f"{name}.tar.xz") as archive:
            texts += (
                archive.extractfile(each).read()
                for each in archive
                if each.isfile() and wanted & set(each.name.split("/"))
            )
    return corpus_of(tmp_path_factory.mktemp("real"), *texts)


@pytest.mark.parametrize(
    ("name", "number", "day", "said"),
    [
        ("주택임대차보호법", "6의3", "2020-07-30", "NotYetInForce"),
        ("주택임대차보호법", "6의3", "2021-03-01", "계약갱신을 요구할 경우"),
        ("주택임대차보호법", 6, "2020-12-09", "6개월 전부터 1개월 전까지"),
        ("주택임대차보호법", 6, "2020-12-10", "6개월 전부터 2개월 전까지"),
        ("민사소송법", 1, "2026-06-05", "공정하고 신속하며"),
        ("근로기준법", 27, "1995-01-01", "정당한 이유없이 해고"),
        ("근로기준법", 26, "2026-06-05", "30일 전에"),
        ("형사소송법", 312, "2026-06-05", "검사가 작성한 피의자신문조서"),
    ],
)
def test_real_law(real, name, number, day, said):
    found = standing(real, number, day, name)
    assert said in found
    assert not found.endswith("?")
