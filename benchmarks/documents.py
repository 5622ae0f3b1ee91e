"""CPU time to read each format and to write each report, small and ten times larger, and of a cold check of one page."""

import sys
from functools import partial
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

import docx as python_docx
from _measuring import cold_seconds, cpu_seconds

from wonjang import Wonjang
from wonjang.documents.reading import read_document
from wonjang.reports.terminal import report_lines

sys.path.insert(0, str(Path(__file__).parents[1] / "tests" / "documents"))
import files

LINES_A_PAGE = 25
PAGES = (1, 30, 300)
PROSE = "원고는 피고와 이 사건 건물에 관한 임대차계약을 맺고 그 무렵 보증금을 모두 지급하였습니다."
CITING = "피고는 기간이 끝난 뒤에도 보증금을 돌려주지 않고 있습니다(가상주택임대차법 제{}조)."


def brief(pages):
    return [PROSE if number % 5 else CITING.format(number % 13 + 1) for number in range(pages * LINES_A_PAGE)]


def formats(lines):
    pages = (files.printed(*lines[at : at + LINES_A_PAGE]) for at in range(0, len(lines), LINES_A_PAGE))
    records = b"".join(map(files.hwp_paragraph, lines))
    return {
        "utf-8": "\n".join(lines).encode(),
        "cp949": "\r\n".join(lines).encode("cp949"),
        "hwp": files.hwp(records),
        "distributed hwp": files.hwp(records, distributed=True),
        "hwpx": files.hwpx("".join(f"<p><run><t>{line}</t></run></p>" for line in lines)),
        "docx": files.docx("".join(files.paragraph(files.run(line[:9]), files.run(line[9:], "b")) for line in lines)),
        "pdf": files.pdf(*pages),
    }


def milliseconds(work):
    return 1e3 * cpu_seconds(work, repeat=3)


def with_python_docx(data):
    return [paragraph.text for paragraph in python_docx.Document(BytesIO(data)).paragraphs]


def terminal(checked):
    return list(report_lines(checked.report, checked.document.text, "brief", 120))


def main():
    wonjang = Wonjang(sample=True)
    for pages in PAGES:
        built = formats(brief(pages))
        reading = {kind: milliseconds(partial(read_document, data, kind)) for kind, data in built.items()}
        for kind, spent in reading.items():
            print(f"read {kind}, {pages} pages: {spent:.1f} ms")
        peer = milliseconds(partial(with_python_docx, built["docx"]))
        print(f"read docx, {pages} pages, against python-docx: {peer / reading['docx']:.1f} times as fast")
        checked = wonjang.check_file(built["docx"])
        reports = {"terminal": partial(terminal, checked), "html": checked.html, "docx": checked.commented_docx}
        for kind, write in reports.items():
            print(f"write {kind} report, {pages} pages: {milliseconds(write):.1f} ms")
    with TemporaryDirectory() as folder:
        for kind, data in formats([line.replace("가상주택임대차법", "주택임대차보호법") for line in brief(1)]).items():
            (path := Path(folder, kind)).write_bytes(data)
            print(f"cold check of one page of {kind}: {min(cold_seconds('check', path) for _ in range(2)):.2f} s")


if __name__ == "__main__":
    main()
