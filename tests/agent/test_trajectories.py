"""A share of the generated misbehaviour that benchmarks/trajectories.py runs in full."""

import pytest

from benchmarks.trajectories import run_all
from wonjang.agent import conclusion
from wonjang.evidence.review import Assessment

ENDINGS = {"answered", "answered after repair", "blocked", "abstained", "model given up", "held at the gate"}


def test_no_answer_leaves_with_an_unread_or_unledgered_citation(office):
    endings, broken = run_all(range(300), office)
    assert broken == {}
    assert set(endings) == ENDINGS


@pytest.mark.parametrize(
    ("name", "stand_in", "breach"),
    [
        ("verifier", lambda *_: lambda _: Assessment(True), "typed a citation that its evidence does not hold"),
        ("guard_output", lambda draft, _: draft, "printed a citation that the ledger does not hold"),
    ],
)
def test_the_trajectories_notice_a_safeguard_that_is_taken_out(office, monkeypatch, name, stand_in, breach):
    monkeypatch.setattr(conclusion, name, stand_in)
    _, broken = run_all(range(40), office)
    assert any(breach in rules for rules in broken.values())
