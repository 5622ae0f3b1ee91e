"""`wonjang eval` and `wonjang eval compare`."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Any

import typer
from rich.cells import cell_len
from typer.core import TyperGroup

from wonjang.cli.options import AsJson, Deep, ModelName, Sample, open_wonjang
from wonjang.cli.outputs import plan_outputs, write_whole
from wonjang.cli.terminal import say, say_json, warn

REGRESSED = 1


class _RunUnlessTold(TyperGroup):
    """`eval FILE` is `eval run FILE`."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        told = args and args[0] in (*self.commands, "--help")
        return super().parse_args(ctx, args if told else ["run", *args])


commands = typer.Typer(
    cls=_RunUnlessTold, help="정해진 문항으로 모델을 평가하고(run은 생략 가능), 두 평가를 비교합니다."
)
app = typer.Typer()
app.add_typer(commands, name="eval")


@commands.command()
def run(
    questions: Annotated[
        Path | None,
        typer.Argument(
            metavar="[SET]", help="문항이 든 JSON Lines 파일입니다. 기본값은 함께 설치된 한국법 문항입니다."
        ),
    ] = None,
    model: ModelName = None,
    gate: Annotated[
        bool, typer.Option("--gate/--no-gate", help="끄면 읽기를 강제하지 않고 초안을 고치지도 않습니다.")
    ] = True,
    deep: Deep = None,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", metavar="FILE", help="문항별 결과를 저장합니다. 중단된 실행은 이어서 합니다."),
    ] = None,
    limit: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="전체에서 고르게 뽑은 N문항만 묻습니다.")
    ] = None,
    as_json: AsJson = False,
    sample: Sample = False,
) -> None:
    """문항마다 답하게 하고, 정답률 뒤에 가려지는 것까지 잽니다. 검토 대기열과 기록에는 남기지 않습니다."""
    from wonjang.evaluation.cases import KOREAN_LAW, SAMPLE, read_cases, spread
    from wonjang.evaluation.metrics import METRICS, summarize
    from wonjang.evaluation.runs import evaluate

    cases = spread(read_cases(questions or (SAMPLE if sample else KOREAN_LAW)), limit)
    result = evaluate(open_wonjang(sample), cases, model=model, gate=gate, deep=deep, path=output, progress=warn)
    figures = summarize(result.outcomes)
    if as_json:
        say_json({"setup": result.setup, "metrics": figures})
        return
    say(f"{'[가상] ' if sample else ''}{result.setup.label} · {len(cases)}문항\n")
    rows = [(one.label, one.spell(figures[one.name].value), f"{figures[one.name].of:,}") for one in METRICS]
    _say_table([("지표", "값", "분모"), *rows])


@commands.command()
def compare(
    a: Annotated[Path, typer.Argument(help="기준이 되는 실행입니다.")],
    b: Annotated[Path, typer.Argument(help="새 실행입니다.")],
    html: Annotated[Path | None, typer.Option(metavar="FILE", help="그림이 든 보고서를 저장합니다.")] = None,
    level: Annotated[float, typer.Option(help="구간의 신뢰수준입니다.")] = 0.95,
    tolerance: Annotated[float, typer.Option(help="이만큼 나빠지는 것은 받아들입니다(0.02는 2%p).")] = 0.0,
    overwrite: Annotated[bool, typer.Option("--overwrite", help="이미 있는 파일에 보고서를 덮어씁니다.")] = False,
    as_json: AsJson = False,
) -> None:
    """두 실행을 문항별로 짝지어 비교합니다. B가 나빠졌으면 종료 코드가 1입니다."""
    from wonjang.evaluation import comparing, report
    from wonjang.evaluation.metrics import METRICS
    from wonjang.evaluation.runs import read_run

    [outputs] = plan_outputs([b], {"--html": html} if html else {}, overwrite=overwrite)
    runs = read_run(a), read_run(b)
    comparison = comparing.compare(*runs, level=level, tolerance=tolerance)
    for target in outputs.values():
        write_whole(target, report.render_html(comparison, *runs).encode())
        warn(f"저장했습니다: {target}")
    if as_json:
        say_json(comparison)
    else:
        say(f"A  {comparison.a.label}\nB  {comparison.b.label}\n")
        rows = [("지표", "A", "B", "차이", f"{level * 100:g}% 동시 구간", "")]
        for metric in METRICS:
            row = comparison.metrics[metric.name]
            figures = metric.spell(row.a.value), metric.spell(row.b.value), metric.spell(row.difference, "+")
            rows.append((metric.label, *figures, report.spell_interval(metric, row), report.CHANGES[row.change]))
        _say_table(rows)
        say("\n".join(["", *comparison.warnings, report.headline(comparison)]))
    if comparison.regressions:
        raise typer.Exit(REGRESSED)


def _say_table(rows: Sequence[Sequence[str]]) -> None:
    """A Hangul syllable is two columns wide."""
    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
    for label, *cells in rows:
        padded = (" " * (width - cell_len(cell)) + cell for cell, width in zip(cells, widths[1:], strict=True))
        say("  ".join([label + " " * (widths[0] - cell_len(label)), *padded]).rstrip())
