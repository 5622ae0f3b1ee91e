import json
from random import Random

import lxml.html
import msgspec
import pytest
from msgspec.structs import replace

from tests.agent.scripts import DEPOSIT
from wonjang.errors import InputError
from wonjang.evaluation.cases import Case
from wonjang.evaluation.comparing import compare
from wonjang.evaluation.metrics import summarize
from wonjang.evaluation.outcomes import Tally
from wonjang.evaluation.report import render_html
from wonjang.evaluation.runs import Run, evaluate


@pytest.fixture
def run_of(office):
    """A run whose outcomes are one right answer, each with its own changes."""
    real = evaluate(office, [Case("<img src=x>", DEPOSIT, ("가상주택임대차법 제4조",), ("30일",), field="<script>")])

    def run_of(changes):
        outcomes = tuple(replace(real.outcomes[0], **change) for change in changes)
        return Run(replace(real.setup, questions=len(outcomes)), outcomes)

    return run_of


def wrong_on(numbers, count=150):
    return [{"states_facts": number not in numbers} for number in range(count)]


def test_a_run_does_not_differ_from_itself(run_of):
    comparison = compare(run := run_of(wrong_on(range(40))), run)
    assert comparison.regressions == ()
    assert comparison.metrics["right"].interval == (0, 0)


def test_pairing_shows_a_loss_that_the_two_accuracies_alone_would_not(run_of):
    a, b = run_of(wrong_on(range(60))), run_of(wrong_on(range(72)))
    right = compare(a, b).metrics["right"]
    assert right.difference == pytest.approx(-0.08)
    assert -0.16 < right.interval[0] < right.interval[1] < 0
    assert (right.change, compare(b, a).metrics["right"].change) == ("worse", "better")
    assert "right" not in compare(a, b, tolerance=0.08).regressions


def test_the_same_loss_among_many_changes_both_ways_could_be_chance(run_of):
    assert compare(run_of(wrong_on(range(60))), run_of(wrong_on(range(60, 132)))).regressions == ()


def test_one_citation_outside_the_ledger_is_a_regression(run_of):
    b = run_of([{"given": Tally(3, 1, 1, 1)}] + [{}] * 149)
    assert compare(run_of([{}] * 150), b, tolerance=0.5).regressions == ("outside_given", "flawed_given")


def test_cost_never_decides(run_of):
    assert compare(run_of([{}] * 9), run_of([{"tokens": 9000, "seconds": 60.0}] * 9)).regressions == ()


def test_two_runs_of_one_noisy_model_seldom_fail(run_of):
    random = Random(0)

    def noisy():
        chance = random.random
        return run_of(
            {
                "states_facts": chance() < 0.7,
                "gold_cited": int(chance() < 0.8),
                "gold_found": int(chance() < 0.9),
                "hasty": chance() < 0.2,
                "drafted": Tally(3, *(random.randint(0, 3) for _ in range(3))),
                "confidence": chance(),
            }
            for _ in range(60)
        )

    assert sum(bool(compare(noisy(), noisy()).regressions) for _ in range(30)) <= 3


def test_overconfidence_in_one_band_does_not_cancel_modesty_in_another(run_of):
    figures = summarize(run_of([{"confidence": 0.9, "states_facts": False}, {"confidence": 0.1}]).outcomes)
    assert (figures["calibration_error"].value, figures["brier"].value) == pytest.approx((0.9, 0.81))


def test_runs_on_different_questions_are_not_compared(run_of):
    a = run_of([{}])
    with pytest.raises(InputError, match="문항이 달라"):
        compare(a, replace(a, setup=replace(a.setup, set_sha256="other")))


def test_the_page_has_its_plots_loads_nothing_and_keeps_text_as_text(run_of):
    a, b = run_of([{}] * 9), run_of([{"states_facts": False, "sentences": ("<script>alert(1)</script>",)}] * 9)
    page = lxml.html.fromstring(render_html(compare(a, b), a, b))
    assert len(page.xpath("//svg[.//circle]")) > 10
    assert not page.xpath("//script | //img | //*[@src or @href]")
    assert "<script>alert(1)</script>" in page.text_content()


def test_the_commands_guard_a_change(run_of, tmp_path, cli):
    code, printed, _ = cli("eval", "--sample", "--json", "--limit", 4, "-o", (own := tmp_path / "own.jsonl"))
    assert (code, json.loads(printed)["setup"]["questions"]) == (0, 4)
    assert cli("eval", "compare", own, own)[0] == 0
    for name, run in (("a", run_of(wrong_on([]))), ("b", run_of(wrong_on(range(30))))):
        (tmp_path / name).write_bytes(msgspec.json.Encoder().encode_lines([run.setup, *run.outcomes]))
    code, printed, _ = cli("eval", "compare", tmp_path / "a", tmp_path / "b", "--html", tmp_path / "page.html")
    assert code == 1
    assert "-20.0%p" in printed
    assert "나빠짐" in (tmp_path / "page.html").read_text(encoding="utf-8")
    assert cli("eval", "compare", tmp_path / "a", tmp_path / "page.html")[0] == 2
