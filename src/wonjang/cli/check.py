"""`wonjang check`: every citation in a document."""

import os
import shutil
import sys
from collections.abc import Iterable, Mapping
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import msgspec
import typer

from wonjang.cli.inputs import STANDARD_INPUT
from wonjang.cli.options import AsJson, AsOf, Batch, Online, Sample, open_wonjang
from wonjang.cli.outputs import plan_outputs, write_whole
from wonjang.cli.terminal import harmless, say, say_json, warn
from wonjang.documents.limits import read_within_limit
from wonjang.errors import InputError
from wonjang.law.dates import read_day
from wonjang.surrogates import showable

if TYPE_CHECKING:
    from wonjang.checking.fixing import Fixed
    from wonjang.reports.terminal import Line
    from wonjang.service.files import CheckedFile
    from wonjang.service.office import Wonjang

app = typer.Typer()

# Gravest first: the first that any file has decides.
EXIT_CODES = {"error": 2, "fail": 1, "review": 3, "pass": 0}
WIDEST = 120

Files = Annotated[
    list[Path] | None,
    typer.Argument(
        metavar="FILE", help="텍스트, Markdown, HWP, HWPX, DOCX, PDF 파일. -는 표준 입력입니다.", readable=False
    ),
]
Html = Annotated[
    Path | None,
    typer.Option("--html", metavar="PATH", help="인용을 표시한 문서와 검증 결과를 HTML 한 장으로 저장합니다."),
]
Docx = Annotated[
    Path | None, typer.Option("--docx", metavar="PATH", help="지적할 곳마다 메모를 단 DOCX 사본을 저장합니다.")
]
Fix = Annotated[
    Path | None,
    typer.Option(
        "--fix", metavar="PATH", help="원문에 맞게 고친 사본을 저장합니다. DOCX에는 변경 내용 추적으로 남깁니다."
    ),
]
Overwrite = Annotated[
    bool, typer.Option("--overwrite", help="이미 있는 파일에 덮어씁니다. 입력 파일에는 쓰지 않습니다.")
]


@app.command()
def check(
    files: Files = None,
    as_of: AsOf = None,
    as_json: AsJson = False,
    html: Html = None,
    docx: Docx = None,
    fix: Fix = None,
    overwrite: Overwrite = False,
    online: Online = False,
    sample: Sample = False,
    batch: Batch = None,
) -> None:
    """문서의 법령ㆍ판례 인용을 하나하나 검증합니다.

    종료 코드: 0 통과, 1 오류 있음, 3 검토 필요, 2 입력이나 사용법의 문제.
    """
    asked = {option: path for option, path in (("--html", html), ("--docx", docx), ("--fix", fix)) if path}
    wonjang = open_wonjang(sample)
    if batch:
        from wonjang.cli.batch import run_batch

        if files or asked:
            raise InputError("--batch는 FILE, --html, --docx, --fix와 함께 쓸 수 없습니다.")
        run_batch(batch, "text", as_of, lambda text, day: wonjang.check(text, as_of=day, online=online))
        return
    if not files:
        hint = " --html, --docx, --fix 바로 뒤는 결과를 저장할 이름입니다." if asked else ""
        raise InputError(f"검증할 파일을 적어 주세요. 표준 입력은 -입니다.{hint}")
    day, plans = read_day(as_of), plan_outputs(files, asked, overwrite=overwrite)
    outcomes: set[str] = set()
    for file, outputs in zip(files, plans, strict=True):
        if outcomes and not as_json:
            say()
        outcomes.add(_check_one(wonjang, file, day, outputs, as_json, online))
    raise typer.Exit(next(code for outcome, code in EXIT_CODES.items() if outcome in outcomes))


def _check_one(
    wonjang: "Wonjang", file: Path, day: date, outputs: Mapping[str, Path], as_json: bool, online: bool
) -> str:
    """A file that cannot be read is named, and the others are still checked."""
    try:
        if file == STANDARD_INPUT:
            checked = wonjang.check_file(
                read_within_limit(sys.stdin.buffer), name="표준 입력", as_of=day, online=online
            )
        else:
            checked = wonjang.check_file(file, as_of=day, online=online)
        fixed = wonjang.fix(checked.document.text, as_of=day) if "--fix" in outputs else None
        _save(checked, fixed, outputs)
    except InputError as error:
        warn(f"오류: {error}")
        if as_json:
            say_json({"file": showable(file), "error": showable(str(error))})
        return "error"
    if as_json:
        repairs = {"fix": {"verdict": fixed.report.verdict, "changes": fixed.changes}} if fixed else {}
        say_json({"file": showable(file), **msgspec.to_builtins(checked.report), **repairs})
    else:
        _show(checked, fixed)
    for path in outputs.values():
        warn(f"저장했습니다: {path}")
    return checked.report.verdict


def _save(checked: "CheckedFile", fixed: "Fixed | None", outputs: Mapping[str, Path]) -> None:
    """Makes every output before it writes one, so that a refusal leaves nothing half done."""
    contents = {}
    if path := outputs.get("--html"):
        contents[path] = checked.html().encode()
    if path := outputs.get("--docx"):
        contents[path] = checked.commented_docx()
    if fixed and (path := outputs.get("--fix")):
        replacements = [(change.span, change.after) for change in fixed.changes]
        contents[path] = checked.revised_docx(replacements) if path.suffix.lower() == ".docx" else fixed.text.encode()
    for path, data in contents.items():
        write_whole(path, data)


def _show(checked: "CheckedFile", fixed: "Fixed | None") -> None:
    from wonjang.reports.terminal import change_lines, report_lines

    width = min(shutil.get_terminal_size((WIDEST, 0)).columns, WIDEST)
    _print(report_lines(checked.report, checked.document.text, checked.document.name, width))
    if fixed:
        _print(change_lines(fixed, checked.document.text, width))


def _print(lines: Iterable["Line"]) -> None:
    coloured = sys.stdout.isatty() and not os.environ.get("NO_COLOR")
    for line in lines:
        if coloured:
            typer.echo("".join(typer.style(harmless(ink.text), fg=ink.colour, bold=bool(ink.colour)) for ink in line))
        else:
            say("".join(ink.text for ink in line))
