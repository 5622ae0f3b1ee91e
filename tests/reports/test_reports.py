from datetime import date

import lxml.html
import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec import structs

from wonjang.checking.codes import Code
from wonjang.checking.report import CheckedCitation, Finding, Report, Scope, SourceText, Status, Uncited, Verdict
from wonjang.reports.comments import comments_on
from wonjang.reports.entries import LONGEST_EXCERPT, compare, list_entries, plain
from wonjang.reports.html import render_html
from wonjang.reports.terminal import report_lines

TEXT = "가상법 제1조 참조.\n13년 전 계약의 기간은 3년이다(가상법 제2조).\n판례에 따르면 그렇다."
MARKUP = '"><script>alert(1)</script>{{ 7*7 }}'


def span(words):
    return TEXT.index(words), TEXT.index(words) + len(words)


SOUND = CheckedCitation(span("가상법 제1조"), "가상법 제1조", "가상법 제1조", Status.VERIFIED, Scope.EXISTENCE, ())
WRONG = CheckedCitation(
    span("가상법 제2조"),
    "가상법 제2조",
    "가상법 제2조",
    Status.FAULT,
    Scope.SUPPORT,
    (Finding.of(Code.QUANTITY_MISMATCH, "기간이 다릅니다.", written="3년", source_says="5년"),),
    source=SourceText("가상법 제2조", "기간", "기간은 5년으로 한다.", "https://example.invalid/2"),
    statement=span("13년 전 계약의 기간은 3년이다"),
)
UNCONFIRMED = structs.replace(
    WRONG, status=Status.REVIEW, findings=(Finding.of(Code.SUPPORT_NOT_ESTABLISHED, "확인하지 못했습니다."),)
)
APPEAL = Uncited(span("판례에 따르면"), "판례에 따르면")
REPORT = Report(Verdict.FAIL, date(2026, 6, 5), date(2026, 6, 1), True, (SOUND, WRONG), (APPEAL,), ())


def terminal(report, text=TEXT):
    return "\n".join("".join(ink.text for ink in line) for line in report_lines(report, text, "가상.txt", 80))


def page(report, text=TEXT, name="가상.txt"):
    return lxml.html.fromstring(render_html(report, text, name))


def comments(report):
    return "\n".join(line for comment in comments_on(report, TEXT) for line in comment.lines)


@pytest.mark.parametrize("show", [terminal, comments, lambda report: page(report).body.text_content()])
def test_every_report_gives_the_source_the_dates_and_the_sample_mark(show):
    shown = show(REPORT)
    for words in ("기간이 다릅니다.", "기간은 5년으로 한다.", "2026. 6. 5.", "2026. 6. 1.", "가상 자료", "출처 없음"):
        assert words in shown
    assert "가상 자료" not in show(structs.replace(REPORT, sample=False))


def test_faults_come_first_and_existence_does_not_read_as_support():
    headings = [line for line in terminal(REPORT).splitlines() if line.startswith("[")]
    assert headings == [
        "[오류] 2행  가상법 제2조",
        "[출처 없음] 3행  판례에 따르면",
        "[확인됨] 1행  가상법 제1조 · 존재와 표기만 대조",
    ]


def test_no_citations_is_not_shown_as_a_pass():
    shown = terminal(structs.replace(REPORT, verdict=Verdict.REVIEW, citations=(), uncited=()))
    assert "검증한 것이 없습니다" in shown
    assert "통과" not in shown


def test_only_the_differing_words_are_marked():
    root = page(REPORT)
    assert [mark.text for mark in root.xpath("//article//mark")] == ["3년", "5년"]
    (in_document,) = root.xpath("//*[@id='document']//mark")
    assert in_document.tail.startswith("이다")


@pytest.mark.parametrize(
    ("source", "marked"), [("13년 전 계약의 기간은 5년이다", ["3년이다", "5년이다"]), ("전혀 다른 기간은 없다", [])]
)
def test_a_near_copy_is_compared_word_by_word(source, marked):
    citation = structs.replace(UNCONFIRMED, passage=source)
    assert page(structs.replace(REPORT, citations=(citation,))).xpath("//article//mark/text()") == marked


@pytest.mark.parametrize(
    ("text", "marked"),
    [
        ("임대인은 **차임**을 올려 받지 못합니다(가상법 제2조 참조).", []),
        ("가상법 제2조에 따르면 임대인이 차임을 올려 받지 못해요.", []),
        ("임차인은 차임을 올려 받지 못합니다(가상법 제2조).", ["임차인은", "임대인은"]),
        ("임대인은 차임을 함부로 올려 받지 못합니다(가상법 제2조).", ["함부로"]),
    ],
)
def test_neither_the_citation_nor_an_ending_is_marked_as_a_difference(text, marked):
    start = text.index("가상법")
    citation = structs.replace(
        UNCONFIRMED, span=(start, start + 7), statement=(0, len(text)), passage="임대인은 차임을 올려 받지 못한다."
    )
    root = page(structs.replace(REPORT, citations=(citation,), uncited=()), text)
    assert root.xpath("//article//mark/text()") == marked


def test_a_warning_comes_before_what_is_merely_unconfirmed():
    warned = structs.replace(UNCONFIRMED, findings=(Finding.of(Code.OVERRULED, "변경되었습니다."),))
    report = structs.replace(REPORT, citations=(structs.replace(UNCONFIRMED, span=SOUND.span), warned), uncited=())
    assert [entry.line for entry in list_entries(report, TEXT)] == [2, 1]
    assert "검토 필요 가운데 1건은" in terminal(report)


def test_a_long_source_is_cut_around_the_difference():
    source = SourceText("가상법 제2조", "", "앞 " * 900 + "5년" + " 뒤" * 900)
    report = structs.replace(REPORT, citations=(structs.replace(WRONG, source=source),))
    shown = plain(compare(list_entries(report, TEXT)[0], TEXT).source)
    assert "5년" in shown
    assert len(shown) <= LONGEST_EXCERPT + 2


def test_users_text_stays_text_and_the_page_loads_nothing():
    finding = Finding.of(Code.TITLE_MISMATCH, MARKUP, written=MARKUP, source_says="제목")
    source = SourceText(MARKUP, MARKUP, MARKUP, "javascript:alert(1)", MARKUP)
    citation = structs.replace(WRONG, span=(0, 9), statement=None, written=MARKUP, findings=(finding,), source=source)
    root = page(structs.replace(REPORT, citations=(citation,), uncited=(), warnings=(finding,)), MARKUP, MARKUP)
    assert not root.xpath("//script | //link | //*[@src]")
    assert all(link[1:] in root.xpath("//@id") for link in root.xpath("//@href"))
    assert root.get_element_by_id("document").text_content() == root.findtext(".//h1") == MARKUP


@given(st.lists(st.tuples(st.integers(0, len(TEXT) - 9), st.integers(1, 9)), max_size=5))
def test_the_page_shows_the_whole_document_once_whatever_the_spans(places):
    citations = tuple(structs.replace(WRONG, span=(start, start + length)) for start, length in places)
    assert page(structs.replace(REPORT, citations=citations)).get_element_by_id("document").text_content() == TEXT


def test_a_mention_is_shown_in_its_own_sentence():
    text = "앞 문장이다. 이는 가상법 제1조와 같다. 뒤 문장이다."
    start = text.index("가상법")
    report = structs.replace(REPORT, citations=(structs.replace(SOUND, span=(start, start + 7)),), uncited=())
    assert plain(compare(list_entries(report, text)[0], text).sentence) == "이는 가상법 제1조와 같다."


@pytest.mark.parametrize(
    ("code", "offered"), [(Code.ARTICLE_NOT_FOUND, True), (Code.OVERRULED, False), (Code.REVERSED, False)]
)
def test_only_a_likely_slip_is_offered_as_what_was_meant(code, offered):
    citation = structs.replace(WRONG, findings=(Finding.of(code, "살펴보십시오.", suggestion="가상법 제3조"),))
    assert ("뜻한 것으로" in terminal(structs.replace(REPORT, citations=(citation,)))) is offered


@pytest.mark.parametrize("show", [terminal, comments, lambda report: page(report).body.text_content()])
def test_an_overruling_is_shown_with_its_own_words(show):
    finding = Finding.of(Code.OVERRULED, "변경되었습니다.", source_says="모두 변경하기로 한다.")
    assert "“모두 변경하기로 한다.”" in show(
        structs.replace(REPORT, citations=(structs.replace(WRONG, findings=(finding,)),))
    )
