import struct
import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.documents.files import SCAN, docx, hwp, hwp_paragraph, hwpx, paragraph, pdf, printed, record, run, zipped
from wonjang.documents import limits
from wonjang.documents.reading import read_document
from wonjang.documents.wrapping import Joiner
from wonjang.errors import DocumentError, LimitError

LINE = "가상주택임대차법 제4조에 따라 임대인은 보증금을 돌려주어야 한다."
FILES = {
    "text": LINE.encode(),
    "docx": docx(paragraph(run(LINE[:10]), run(LINE[10:], "b"))),
    "hwpx": hwpx(f"<p><run><t>{LINE[:8]}<nbSpace/>{LINE[9:]}</t></run></p>"),
    "hwpml": f'<?xml version="1.0"?><HWPML><BODY><P><TEXT><CHAR>{LINE}</CHAR></TEXT></P></BODY></HWPML>'.encode(),
    "hwp": hwp(hwp_paragraph(LINE)),
    "hwp-distributed": hwp(hwp_paragraph(LINE), distributed=True),
    "pdf": pdf(printed(LINE)),
}
NOTE_MARK = '<w:r><w:footnoteReference w:id="2"/></w:r>'
LOCK = f"/Encrypt<</Filter/Standard/V 1/R 2/P -4/O<{'ab' * 32}>/U<{'cd' * 32}>>>/ID[<00><00>]"


def footnote(text):
    return f'<w:footnote w:id="2">{paragraph(run(text))}</w:footnote>'


def text_of(data):
    return read_document(data, "가상.bin").text


@pytest.mark.parametrize("kind", FILES)
def test_the_content_decides_the_format(kind):
    document = read_document(FILES[kind], "가상.hwp")
    assert (document.text.strip(), document.format) == (LINE, kind.partition("-")[0])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp949", "utf-16"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("text", ["본다", "가상법 제1조", f"원고 ○○○\n① {LINE}\n똠방각하"])
def test_text_from_korean_windows_reads_the_same(text, encoding, line_end):
    assert text_of(text.replace("\n", line_end).encode(encoding)) == text


def test_decomposed_hangul_is_composed():
    assert text_of(unicodedata.normalize("NFD", LINE).encode()) == LINE


@pytest.mark.parametrize(
    ("data", "expected"),
    [
        (docx(f"<w:tbl><w:tr><w:tc>{paragraph(run('제1조'))}</w:tc><w:tc>{paragraph(run('2'))}</w:tc></w:tr></w:tbl>"), "제1조 | 2 |\n"),
        (docx(paragraph(run("제"), "<w:del><w:r><w:delText>3</w:delText></w:r></w:del>", f"<w:ins>{run('4')}</w:ins>", run("조"))), "제4조\n"),
        (docx(paragraph(f"<w:moveFrom>{run('옛')}</w:moveFrom><w:moveTo>{run('새')}</w:moveTo>")), "새\n"),
        (docx(paragraph(run("준다."), NOTE_MARK), footnotes=footnote("가상법 제1조")), "준다.(가상법 제1조)\n"),
        (docx(paragraph(run("돈"), NOTE_MARK, run("을")), footnotes=footnote("설명")), "돈을\n\n[각주ㆍ미주]\n\n설명\n"),
        (
            docx(
                2 * paragraph('<w:pPr><w:numPr><w:numId w:val="1"/></w:numPr></w:pPr>', run("글")),
                numbering='<w:abstractNum w:abstractNumId="0"><w:lvl w:ilvl="0"><w:lvlText w:val="제%1조"/></w:lvl></w:abstractNum>'
                '<w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num>',
            ),
            "제1조 글\n제2조 글\n",
        ),
        (hwpx("<p><run><t>제<deleteBegin/>3<deleteEnd/>4조</t><header><p><t>머리말</t></p></header></run></p>"), "제4조\n"),
        (hwpx("<p><t>준다.</t><footNote><p><t>가상법 제1조</t></p></footNote></p>"), "준다.(가상법 제1조)\n"),
        (hwp(hwp_paragraph("가\t\0\0\0\0\0\0\t나") + record(71, 1, b"daeh") + hwp_paragraph("머리말", 2)), "가\t나\n"),
        (hwp(hwp_paragraph("준다.\x11abcdef\x11") + record(71, 1, b"  nf") + hwp_paragraph("가상법 제1조", 2)), "준다.(가상법 제1조)\n"),
        (pdf(printed("가상법") + printed("- 1 -", top=30), printed("제4조") + printed("- 2 -", top=30)), "가상법\n제4조\n"),
        (pdf(printed(LINE), ""), f"{LINE}\n"),
        (pdf(SCAN + printed(LINE)), f"{LINE}\n"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)  # fmt: skip
def test_the_text_is_what_a_reader_sees(data, expected):
    assert text_of(data) == expected


TABLE = [[["기간"], ["3년", "또는 5년"]], [[""], ["가상법 제1조"]], [["가" * 1001], ["틀"]]]


def marked_up(row, cell, write):
    cells = (["".join(map(write, texts)) for texts in each] for each in TABLE)
    return "".join(f"<{row}><{cell}>{f'</{cell}><{cell}>'.join(each)}</{cell}></{row}>" for each in cells)


def hwp_table():
    cells = (
        record(72, 2, struct.pack("<8xHH", column, row)) + b"".join(hwp_paragraph(text, 2) for text in texts)
        for row, each in enumerate(TABLE)
        for column, texts in enumerate(each)
    )
    return hwp_paragraph("앞") + record(71, 1, b" lbt") + record(77, 2) + b"".join(cells) + hwp_paragraph("뒤")


@pytest.mark.parametrize(
    "data",
    [
        docx(f"{paragraph(run('앞'))}<w:tbl>{marked_up('w:tr', 'w:tc', lambda text: paragraph(run(text)))}</w:tbl>{paragraph(run('뒤'))}"),
        hwpx(f"<p><t>앞</t><tbl>{marked_up('tr', 'tc', '<p><t>{}</t></p>'.format)}</tbl></p><p><t>뒤</t></p>"),
        hwp(hwp_table()),
    ],
    ids=["docx", "hwpx", "hwp"],
)  # fmt: skip
def test_a_row_of_a_table_is_one_line_unless_it_frames_running_text(data):
    lines = [" ".join(line.split()) for line in text_of(data).splitlines()]
    assert lines == ["앞", "| 기간 | 3년 또는 5년 |", "| | 가상법 제1조 |", "가" * 1001, "틀", "뒤"]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "빈 파일"),
        (b" \n", "읽을 글자가 없습니다"),
        (pdf(SCAN), "모든 쪽.*스캔본"),
        (pdf(printed(LINE), SCAN + printed("갑 제1호증")), "2쪽.*스캔본"),
        (docx(paragraph(), picture=bytes(50_000)), "스캔본"),
        (b"\x89PNG\r\n", "스캔본"),
        (pdf(printed(LINE), trailer=LOCK), "암호"),
        (hwp(hwp_paragraph(LINE), flags=2), "암호"),
        (hwpx("<p/>", manifest="<encryption-data/>"), "암호"),
        *((FILES[kind][:150], "손상") for kind in ("docx", "hwpx", "hwp", "pdf")),
        (FILES["hwpml"][:-9], "손상"),
        (docx(paragraph(NOTE_MARK)), "손상"),
        (bytes(range(256)), "손상"),
        (zipped({"xl/workbook.xml": ""}), "지원하지 않는"),
        (b"{\\rtf1 a}", "RTF"),
        (b"<!doctype html><p>a", "HTML"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_unreadable_file_is_refused_with_its_name_and_the_cause(data, cause):
    with pytest.raises(DocumentError, match=f"^가상.bin: .*{cause}"):
        text_of(data)


@pytest.mark.parametrize(
    ("limit", "kind"),
    [
        ("MAX_FILE_BYTES", "text"),
        ("MAX_CHARACTERS", "text"),
        ("MAX_CHARACTERS", "pdf"),
        ("MAX_UNPACKED_BYTES", "docx"),
        ("MAX_UNPACKED_BYTES", "hwp"),
        ("MAX_PDF_PAGES", "pdf"),
    ],
)
def test_a_file_past_a_limit_is_refused(monkeypatch, limit, kind):
    monkeypatch.setattr(limits, limit, 0)
    with pytest.raises(LimitError, match="한도"):
        text_of(FILES[kind])


@settings(max_examples=400)
@given(st.sampled_from(sorted(FILES)), st.lists(st.tuples(st.integers(0, 6000), st.integers(0, 255)), max_size=6))
def test_damage_gives_text_or_a_refusal(kind, damage):
    data = bytearray(FILES[kind])
    for at, byte in damage:
        data[at % len(data)] = byte
    try:
        outcome = text_of(bytes(data))
    except (DocumentError, LimitError) as error:
        outcome = str(error)
    assert outcome.strip().encode()


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        (["그 보증", "금을 준다"], "그 보증금을 준다"),
        (["임대인은", "돌려준다"], "임대인은 돌려준다"),
        (["밀린", "차임을"], "밀린 차임을"),
        (["돈(", "이자)을"], "돈(이자)을"),
    ],
)
def test_wrapped_lines_are_joined_as_the_text_spaces_them_elsewhere(lines, expected):
    assert Joiner("보증금에서 밀린 차임을 뺀다").join(lines) == expected


@pytest.mark.parametrize(
    ("name", "kind", "words"),
    [
        ("constitution-hwpml.hwp", "hwpml", "제10조 모든 국민은"),
        ("income-tax-act.docx", "docx", "제1조의2(정의)"),
        ("open-data-standard.hwpx", "hwpx", "국가통합교통체계효율화법 제2조"),
        ("pipa-decree.pdf", "pdf", "제2조(공공기관의 범위)"),
        ("whistleblower-rules.hwp", "hwp", "제4조(신고의무)"),
    ],
)
def test_real_files_are_read(shared, name, kind, words):
    document = read_document((shared / "data/documents" / name).read_bytes(), name)
    assert document.format == kind
    assert words in document.text
