"""`wonjang corpus`: fills the corpus and says what it holds."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from wonjang.cli.options import AsJson, Sample, open_wonjang
from wonjang.cli.terminal import SAMPLE_NOTICE, harmless, say, say_json, warn
from wonjang.corpus.importing.derived import Derived
from wonjang.errors import InputError
from wonjang.law.dates import FRESH_FOR, spell_date, today_in_korea
from wonjang.progress import SECONDS_BETWEEN_COUNTS, Progress

if TYPE_CHECKING:
    from wonjang.corpus.importing.importer import Imported
    from wonjang.corpus.schema import CorpusStatus


app = typer.Typer()
corpus = typer.Typer(no_args_is_help=True, help="법령과 판례 자료를 가져오고 관리합니다.")
app.add_typer(corpus, name="corpus")


@corpus.command()
def add(
    paths: Annotated[list[Path], typer.Argument(metavar="PATH...", help="파일, 폴더, 압축 파일 또는 git 저장소")],
    as_json: AsJson = False,
) -> None:
    """법령, 판례, 내부 규정을 가져옵니다. 다시 실행하면 바뀐 것만 반영합니다."""
    with _shown_progress() as progress:
        imported = open_wonjang().library.add(*paths, progress=progress)
    _report(imported, as_json)


@corpus.command()
def sync(
    addresses: Annotated[
        list[str] | None,
        typer.Option(
            "--from", metavar="NAME=URL", help="공개 저장소 대신 이 git 주소에서 받습니다. 여러 번 쓸 수 있습니다."
        ),
    ] = None,
    only: Annotated[
        Literal["git", "api"] | None, typer.Option(help="공개 저장소(git)나 법제처(api) 한쪽에서만 받습니다.")
    ] = None,
    every_law: Annotated[
        bool, typer.Option("--every-law", help="바뀌지 않은 현행 법령도 법제처에서 받아 위헌 표시와 별표를 채웁니다.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """공개 저장소를 내려받거나 갱신하여 가져옵니다. 법제처 인증키가 있으면 이어서 오늘까지의 개정과 판례를 받습니다."""
    repositories = {name: address for name, _, address in (each.partition("=") for each in addresses or ())}
    if not all(repositories.values()):
        raise InputError("--from은 이름=주소 형식이어야 합니다. 예: --from legalize-kr=/srv/git/legalize-kr.git")
    if (repositories and only == "api") or (every_law and only == "git"):
        raise InputError("--from은 공개 저장소에, --every-law는 법제처에만 쓰는 옵션입니다.")
    library = open_wonjang().library
    with _shown_progress() as progress:
        imported = library.sync(repositories or None, progress, only=only, every_law=every_law)
    _report(imported, as_json)
    if imported.unreachable:
        raise typer.Exit(2)


@corpus.command()
def reindex(
    only: Annotated[list[Derived] | None, typer.Option(help="이 부분만 다시 만듭니다. 여러 번 쓸 수 있습니다.")] = None,
) -> None:
    """가져온 본문에서 조문별 시행일(dates), 인용 관계(graph), 검색 색인(index)을 다시 만듭니다."""
    with _shown_progress() as progress:
        open_wonjang().library.reindex(only or tuple(Derived), progress)
    say("다시 만들었습니다.")


@corpus.command()
def status(as_json: AsJson = False, sample: Sample = False) -> None:
    """어떤 자료가 얼마나 최근까지 들어 있는지 보여 줍니다."""
    held = open_wonjang(sample).corpus.status
    if as_json:
        say_json(held)
    else:
        say("\n".join(_describe(held)))


def _describe(held: "CorpusStatus") -> Iterator[str]:
    if held.sample:
        yield SAMPLE_NOTICE
    yield f"자료 기준일  {spell_date(held.date)}"
    yield f"법령         {held.laws:,}개 (연혁을 포함한 본문 {held.versions:,}개)"
    yield f"법원 판례    {held.decisions - held.constitutional_decisions:,}건"
    yield f"헌재 결정    {held.constitutional_decisions:,}건"
    if held.latest_decision:
        yield f"최근 선고일  {spell_date(held.latest_decision)}"
    yield f"자료 식별자  {held.version}"
    if (age := today_in_korea() - held.date) > FRESH_FOR:
        yield f"\n기준일에서 {age.days:,}일이 지나 그 뒤의 개정은 알 수 없습니다. `wonjang corpus sync`로 갱신하십시오."


def _report(imported: "Imported", as_json: bool) -> None:
    for skipped in imported.skipped:
        warn(f"건너뜀: {skipped.name}: {skipped.reason}")
    if as_json:
        say_json(imported)
        return
    if imported.versions or imported.decisions:
        say(f"법령 본문 {imported.versions:,}개와 판례 {imported.decisions:,}건을 가져왔습니다.")
    else:
        say("새로 가져온 것이 없습니다.")
    if imported.skipped:
        say(f"읽지 못한 {len(imported.skipped):,}개는 건너뛰었습니다.")


@contextmanager
def _shown_progress() -> Iterator[Progress]:
    """One line that changes on a terminal. In a log, a line for each step and then one every few seconds."""
    if sys.stderr.isatty():
        from rich.console import Console
        from rich.text import Text

        with Console(stderr=True).status("준비 중") as spinner:
            yield lambda doing: spinner.update(Text(harmless(doing)))
        return
    last_step, last_time = "", 0.0

    def log(doing: str) -> None:
        nonlocal last_step, last_time
        step = doing.partition(":")[0]
        if step != last_step or time.monotonic() - last_time > SECONDS_BETWEEN_COUNTS:
            warn(doing)
            last_step, last_time = step, time.monotonic()

    yield log
