import io
import json
from pathlib import Path

import docx as python_docx
import pytest

from tests.documents.files import SCAN, docx, paragraph, pdf, run
from wonjang.documents.reading import read_document
from wonjang.errors import DocumentError
from wonjang.service.office import Wonjang

SOUND, WRONG, UNKNOWN = "가상주택임대차법 제4조", "가상주택임대차법 제99조", "없는가상법 제1조"
MISDATED = "대법원 2022. 5. 20. 선고 2021다900202 판결"


@pytest.fixture
def check(tmp_path, monkeypatch, cli):
    monkeypatch.chdir(tmp_path)
    for name, text in {"sound": SOUND, "wrong": WRONG, "unknown": UNKNOWN, "none": "안녕", "date": MISDATED}.items():
        Path(f"{name}.txt").write_text(text, encoding="utf-8")
    Path("scan.pdf").write_bytes(pdf(SCAN))
    Path("brief.docx").write_bytes(docx(paragraph(run(f"{SOUND} 참조.")) + paragraph(run(MISDATED))))

    def call(arguments, stdin=b""):
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(stdin)))
        return cli("check", "--sample", *arguments.split())

    return call


@pytest.mark.parametrize(
    ("arguments", "code"),
    [
        ("sound.txt", 0),
        ("wrong.txt", 1),
        ("unknown.txt", 3),
        ("none.txt", 3),
        ("sound.txt unknown.txt", 3),
        ("wrong.txt unknown.txt", 1),
        ("wrong.txt absent.txt", 2),
        ("scan.pdf", 2),
        ("", 2),
        ("sound.txt --as-of 어제", 2),
        ("sound.txt --batch sound.txt", 2),
    ],
)
def test_the_gravest_outcome_is_the_exit_code(check, arguments, code):
    assert check(arguments)[0] == code


def test_several_files_give_a_line_each_and_a_bad_one_stops_nothing(check):
    _, out, _ = check("--json --as-of 2024-01-02 scan.pdf - sound.txt", WRONG.encode("cp949"))
    scan, piped, sound = map(json.loads, out.splitlines())
    assert "스캔본" in scan["error"]
    assert (piped["verdict"], piped["text"], piped["as_of"]) == ("fail", WRONG, "2024-01-02")
    assert (sound["file"], sound["citations"][0]["span"]) == ("sound.txt", [0, len(SOUND)])


def test_a_batch_exits_zero_whatever_it_finds(check):
    code, out, _ = check("--batch -", json.dumps({"id": 1, "text": WRONG}).encode())
    assert (code, json.loads(out)["verdict"]) == (0, "fail")


def test_a_document_cannot_drive_the_terminal(check):
    _, out, _ = check("-", f"\x1b[2J[bold] {WRONG}".encode())
    assert "\x1b" not in out
    assert "[bold]" in out


def test_the_page_and_the_commented_copy_are_saved(check):
    assert check("brief.docx --html page.html --docx copy.docx")[0] == 1
    assert "2022. 5. 19." in Path("page.html").read_text(encoding="utf-8")
    summary, finding = python_docx.Document("copy.docx").comments
    assert "가상 자료" in summary.text
    assert finding.text.startswith(f"[오류] {MISDATED}")
    assert check("sound.txt --html page.html")[0] == 0  # an earlier report may be replaced


def test_several_files_are_saved_into_a_folder(check):
    Path("out").mkdir()
    check("sound.txt brief.docx --html out")
    assert sorted(path.name for path in Path("out").iterdir()) == ["brief.docx.검증.html", "sound.txt.검증.html"]


@pytest.mark.parametrize(("source", "copy"), [("date.txt", "fixed.txt"), ("brief.docx", "fixed.docx")])
def test_fix_saves_a_repaired_copy_and_lists_the_changes(check, source, copy):
    code, out, _ = check(f"{source} --fix {copy}")
    assert code == 1  # of the input, which is still wrong
    assert "[고침]" in out
    assert "대법원 2022. 5. 19. 선고 2021다900202" in read_document(Path(copy).read_bytes(), copy).text
    assert check(copy)[0] == 0


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("brief.docx --docx brief.docx --overwrite", "입력 파일"),
        ("brief.docx --docx link.docx --overwrite", "입력 파일"),
        ("date.txt --fix ./date.txt --overwrite", "입력 파일"),
        ("--fix sound.txt wrong.txt", "이미 있는 파일"),
        ("--html sound.txt wrong.txt", ".html"),
        ("--docx brief.docx", "검증할 파일"),
        ("sound.txt wrong.txt --html page.html", "폴더"),
        ("sound.txt --html absent/page.html", "폴더가 없습니다"),
        ("sound.txt --html page.html --docx copy.docx", "DOCX 파일에서만"),
        ("brief.docx --docx copy.docx --fix copy.docx", "같은 파일"),
    ],
)
def test_a_refused_output_touches_no_file(check, arguments, cause):
    Path("link.docx").hardlink_to("brief.docx")
    before = {path: path.read_bytes() for path in Path().glob("*.*")}
    code, _, error = check(arguments)
    assert code == 2
    assert cause in error
    assert {path: path.read_bytes() for path in Path().glob("*.*")} == before


def test_an_upload_with_what_may_be_a_scanned_page_never_passes():
    wonjang, picture = Wonjang(sample=True), bytes(50_000)
    assert wonjang.check_file(docx(paragraph(run(SOUND)), picture[:900]), name="도장.docx").report.verdict == "pass"
    report = wonjang.check_file(docx(paragraph(run(SOUND)), picture), name="가상.docx").report
    assert (report.verdict, report.warnings[0].code) == ("review", "pictures_unread")
    with pytest.raises(DocumentError, match=r"가상\.docx.*스캔본"):
        wonjang.check_file(docx(paragraph(run("준비서면")), picture), name="가상.docx")


def test_the_page_does_not_name_the_folder_of_the_file(tmp_path):
    (folder := tmp_path / "가상 의뢰인").mkdir()
    (folder / "초안.txt").write_text("가상주택임대차법 제4조", encoding="utf-8")
    page = Wonjang(sample=True).check_file(folder / "초안.txt").html()
    assert ("초안.txt" in page, "가상 의뢰인" in page) == (True, False)
