"""A comparison in words, and as one page with its plots drawn inline: no script, and nothing loaded from anywhere."""

from collections.abc import Sequence
from itertools import groupby
from statistics import fmean

from jinja2 import Environment, PackageLoader, StrictUndefined
from msgspec import Struct

from wonjang.evaluation.comparing import Change, Comparison, Difference, paired
from wonjang.evaluation.metrics import METRICS, Metric, bin_of, is_rated
from wonjang.evaluation.outcomes import Outcome
from wonjang.evaluation.runs import Run

CHANGES = {Change.WORSE: "나빠짐", Change.BETTER: "좋아짐", Change.UNCLEAR: "", Change.COST: ""}
MOST_NAMED = 4
MOST_LISTED = 100  # questions whose result changed


class Point(Struct, frozen=True):
    """The answers in one band of confidence."""

    confidence: float
    sound: float
    count: int


class Field(Struct, frozen=True):
    name: str
    count: int
    a: float
    b: float


def headline(comparison: Comparison) -> str:
    worse = [metric.label for metric in METRICS if metric.name in comparison.regressions]
    if not worse:
        return "B가 A보다 나빠졌다고 볼 지표가 없습니다."
    named = ", ".join(worse[:MOST_NAMED]) + (" 등" if worse[MOST_NAMED:] else "")
    return f"B가 A보다 나빠진 지표가 {len(worse)}개 있습니다({named})."


def spell_interval(metric: Metric, row: Difference) -> str:
    return " ~ ".join(metric.spell(edge, "+") for edge in row.interval) if row.interval else "–"


def render_html(comparison: Comparison, a: Run, b: Run) -> str:
    pairs = paired(a, b)
    rows = [(metric, comparison.metrics[metric.name]) for metric in METRICS]
    edges = [abs(edge) for metric, row in rows if metric.better for edge in row.interval or (row.difference or 0,)]
    changed = sorted((pair for pair in pairs if pair[0].sound != pair[1].sound), key=lambda pair: pair[1].sound)
    loader = PackageLoader("wonjang.evaluation", "page")
    environment = Environment(loader=loader, autoescape=True, undefined=StrictUndefined, trim_blocks=True)
    return environment.get_template("comparison.html").render(
        comparison=comparison,
        headline=headline(comparison),
        rows=rows,
        reach=max(0.05, *edges),
        changes=CHANGES,
        spell_interval=spell_interval,
        curves={"a": _reliability(a.outcomes), "b": _reliability(b.outcomes)},
        fields=_fields(pairs),
        changed=changed[:MOST_LISTED],
        changed_count=len(changed),
    )


def _reliability(outcomes: Sequence[Outcome]) -> list[Point]:
    rated = sorted((one.confidence or 0.0, one.sound) for one in outcomes if is_rated(one))
    bands = (list(band) for _, band in groupby(rated, key=lambda one: bin_of(one[0])))
    return [Point(fmean(one[0] for one in band), fmean(one[1] for one in band), len(band)) for band in bands]


def _fields(pairs: Sequence[tuple[Outcome, Outcome]]) -> list[Field]:
    by_field: dict[str, list[tuple[Outcome, Outcome]]] = {}
    for pair in pairs:
        by_field.setdefault(pair[0].case.field or "전체", []).append(pair)
    return [
        Field(name, len(own), fmean(a.sound for a, _ in own), fmean(b.sound for _, b in own))
        for name, own in by_field.items()
    ]
