from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec import structs

from wonjang.errors import InputError
from wonjang.policy.confidence import Opinion, Signals, compute_confidence
from wonjang.policy.routing import Policy, Stakes, assess, needs_arbiter

LOW = Stakes(high_risk=False)
counts, shares = st.integers(0, 9), st.floats(0, 1)
any_signals = st.builds(
    Signals,
    **dict.fromkeys(("verified", "unsettled", "faulty", "repaired", "dropped"), counts),
    read_coverage=shares,
    retrieval_strength=shares,
    model_signal=st.none() | shares,
)


@pytest.mark.parametrize(
    ("signals", "stakes", "route"),
    [
        (Signals(verified=3), LOW, "auto"),
        (Signals(verified=3), Stakes(), "human_required"),
        (Signals(verified=3, repaired=1), LOW, "human_recommended"),
        (Signals(verified=99, unsettled=1), LOW, "human_recommended"),
        (Signals(verified=3, read_coverage=0.2), LOW, "human_required"),
        (Signals(verified=3, arbiter=Opinion(0.1)), LOW, "human_required"),
        (Signals(verified=99, faulty=1), LOW, "rejected"),
        (Signals(), LOW, "rejected"),
        (Signals(verified=3), structs.replace(LOW, as_of=date(2026, 1, 31), corpus_date=date(2026, 1, 1)), "auto"),
        (
            Signals(verified=3),
            structs.replace(LOW, as_of=date(2026, 2, 1), corpus_date=date(2026, 1, 1)),
            "human_required",
        ),
    ],
)
def test_routes(signals, stakes, route):
    assert assess(signals, stakes, Policy()).route == route


@given(any_signals)
def test_high_risk_is_never_auto(signals):
    assert assess(signals, Stakes(), Policy(auto_threshold=0.01, recommended_threshold=0.01)).route != "auto"


@given(any_signals, shares, shares)
def test_neither_an_arbiter_nor_the_models_opinion_of_itself_raises_confidence(signals, ceiling, own):
    plain = structs.replace(signals, model_signal=None)
    for told in ({"arbiter": Opinion(ceiling)}, {"model_signal": own}):
        assert compute_confidence(structs.replace(plain, **told)).value <= compute_confidence(plain).value


@pytest.mark.parametrize("wrong", [{"model_signal": 1.5}, {"read_coverage": float("nan")}, {"faulty": -1}])
def test_an_impossible_signal_is_refused(wrong):
    with pytest.raises(InputError):
        Signals(**wrong)


def test_the_arbiter_sees_all_high_risk_and_a_sample_of_the_rest():
    assert needs_arbiter("any", Stakes(), Policy(arbiter_sample_rate=0))
    assert 70 < sum(needs_arbiter(str(number), LOW, Policy()) for number in range(2000)) < 130
