"""Every rule and law here is invented (가상)."""

import textwrap
import unicodedata
from datetime import date
from importlib.resources import files

import pytest

from tests.documents.files import docx, hwp, hwp_paragraph, paragraph, pdf, printed, run
from wonjang.corpus.articles import parse_article
from wonjang.corpus.readers.formats import read_file
from wonjang.errors import DocumentError
from wonjang.service.office import Wonjang

RULES = """가상상사 취업규칙
제1장 총칙
제1조(목적) 이 규칙은 가상상사에서 일하는 사원의 근로조건과 복무에 관한 기준을 정함을 목적으로 한다.
제2조(안식휴가) ① 회사는 5년을 근속한 사원에게 20일의 안식휴가를 준다.
② 다음 각 호의 기간은 근속기간에 넣는다.
1. 수습기간
2. 육아휴직기간
제2조의2 삭제
부 칙
이 규칙은 2024년 3월 1일부터 시행한다.
[별표 1] 휴가 신청서
제9조(서식) 서식에 적힌 글이다.
"""
SAVED = """가상주택임대차법 ( 약칭: 가상임대법 )
[시행 2024. 3. 1.] [법률 제90099호, 2024. 1. 2., 일부개정]
제3조(임대차 기간) 기간을 정하지 아니한 임대차는 그 기간을 9년으로 본다.
[전문개정 2024. 1. 2.]
제4조(반환) 보증금은 곧 돌려준다.
[시행일: 2030. 1. 1.] 제4조
부칙 <제90099호,2024. 1. 2.>
이 법은 2024년 3월 1일부터 시행한다.
"""
LINES = RULES.splitlines()
OFFICIAL = files("wonjang.corpus") / "sample_texts/lease-act-2020.md"
FORMS = {
    "cp949.txt": RULES.replace("\n", "\r\n").encode("cp949"),
    "nfd.txt": unicodedata.normalize("NFD", RULES).encode(),
    "marked.md": ("# " + RULES.replace("제1장", "## 제1장").replace("제1조(목적)", "**제1조(목적)**")).encode(),
    "contents.txt": RULES.replace("제1장", "목 차\n제1조(목적) …… 1\n제2조(안식휴가)\n부칙\n제1장").encode(),
    "bullets.txt": RULES.replace("\n제2조(", "\n○ 제2조(").encode(),
    "titles-alone.txt": RULES.replace(") ", ")\n").encode(),
    "rules.docx": docx("".join(paragraph(run(line)) for line in LINES)),
    "rules.hwp": hwp(b"".join(map(hwp_paragraph, LINES))),
    "rules.pdf": pdf(printed(*(part for line in LINES for part in textwrap.wrap(line, 33)))),
}


def articles(name, data):
    return [parse_article(text.decode()) for _, text in read_file(name, data).articles]


def office(home, tmp_path, **texts):
    for name, text in texts.items():
        (tmp_path / f"{name}.txt").write_text(text, encoding="utf-8")
        Wonjang(home).library.add(tmp_path / f"{name}.txt")
    return Wonjang(home)


def status(wonjang, text, as_of="2024-03-10"):
    (citation,) = wonjang.check(text, as_of=as_of).citations
    return citation.status


@pytest.mark.parametrize("name", FORMS)
def test_every_form_gives_the_same_rules(name):
    clean, read = read_file("a.txt", RULES.encode()), read_file(name, FORMS[name])
    assert (read.version, read.headings, read.addenda) == (clean.version, clean.headings, clean.addenda)
    assert articles(name, FORMS[name]) == articles("a.txt", RULES.encode())
    assert [str(number) for number, _ in read.articles] == ["1", "2", "2의2"]
    assert (read.version.name, read.version.effective) == ("가상상사 취업규칙", date(2024, 3, 1))


@pytest.mark.parametrize(
    "text",
    ["준비서면\n가상법 제1조에 따라 청구한다.", "임대차계약서\n제1조(목적) 집을 빌린다.", "# 읽어 보기\n조심하세요."],
)
def test_other_documents_are_not_law(text):
    assert read_file("a.txt", text.encode()) is None


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("가상임대법\n제1조(목적) 글이다.", "언제의 법령인지"),
        (RULES.replace("제2조의2 삭제", "제1조(목적) 다른 규정이다."), "두 번 나옵니다.제1조"),
        (RULES.replace("\n제2조(", " 제2조("), "제2조의 첫머리가 앞 조문과 같은 줄"),
    ],
)
def test_what_is_ambiguous_is_refused(text, cause):
    with pytest.raises(DocumentError, match=cause):
        read_file("a.txt", text.encode())


def test_own_rules_can_be_searched_and_cited(home, tmp_path):
    wonjang = office(home, tmp_path, rules=RULES)
    assert str(wonjang.search("안식휴가")[0].ref).startswith("가상상사 취업규칙 제2조")
    assert status(wonjang, "가상상사 취업규칙 제2조 제2항 제2호") == "verified"
    assert status(wonjang, "가상상사 취업규칙 제9조") == "fault"
    assert status(wonjang, "가상상사 취업규칙 제2조", "2020-01-01") == "unchecked"


def test_a_saved_law_is_trusted_no_further_than_it_can_be(home, tmp_path):
    wonjang = office(home, tmp_path, saved=SAVED)
    source = wonjang.check("가상주택임대차법 제3조", as_of="2024-03-10").citations[0].source
    assert "저장본" in source.version
    assert not source.url
    for place, as_of, expected in [
        ("제3조", "2024-03-10", "verified"),
        ("제3조", "2025-03-10", "review"),
        ("제3조 제2항", "2025-03-10", "unchecked"),
        ("제3조", "2020-03-10", "unchecked"),
        ("제4조", "2024-03-10", "review"),
        ("제5조", "2024-03-10", "unchecked"),
    ]:
        assert status(wonjang, f"가상주택임대차법 {place}", as_of) == expected, (place, as_of)


@pytest.mark.parametrize("order", [("saved", "official"), ("official", "saved")])
def test_a_saved_copy_never_displaces_the_official_text(home, tmp_path, order):
    texts = {"saved": SAVED, "official": OFFICIAL.read_text(encoding="utf-8")}
    wonjang = office(home, tmp_path, **{name: texts[name] for name in order})
    assert [law.id for law in wonjang.corpus.laws()] == ["sample-1"]
    assert "3년" in wonjang.check("가상주택임대차법 제3조", as_of="2024-03-10").citations[0].source.text
    assert all("local" not in str(hit) for hit in wonjang.search("임대차 기간 9년"))


@pytest.mark.parametrize(
    ("name", "count"),
    [
        ("income-tax-act.docx", 326),
        ("housing-lease-pasted.txt", 42),
        ("pipa-decree.pdf", 120),
        ("whistleblower-rules.hwp", 20),
    ],
)
def test_real_files_give_all_their_articles(shared, name, count):
    read = articles(name, (shared / "data/documents" / name).read_bytes())
    assert len(read) == count
    assert not any("국가법령정보센터" in article.text() for article in read)
