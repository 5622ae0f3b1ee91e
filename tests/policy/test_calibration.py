import random

import pytest

from wonjang.policy.calibration import Outcome, calibrate, error_bound
from wonjang.policy.routing import Policy


def reviewed(confidence, right, wrong=0, setup=()):
    return [Outcome(confidence, number < wrong, f"{confidence}-{number}", setup) for number in range(right + wrong)]


@pytest.mark.parametrize(
    ("wrong", "total", "bound"), [(0, 0, 1), (3, 3, 1), (0, 59, 0.0495), (1, 10, 0.3942), (5, 100, 0.1023)]
)
def test_the_bound_is_the_exact_binomial_one(wrong, total, bound):
    assert error_bound(wrong, total, 0.95) == pytest.approx(bound, abs=1e-4)


@pytest.mark.parametrize(
    ("outcomes", "proposed"),
    [
        pytest.param([], None, id="no reviews"),
        pytest.param(reviewed(0.92, 58), None, id="one too few"),
        pytest.param(reviewed(0.92, 59), 0.9, id="just enough"),
        pytest.param(reviewed(0.92, 59, 1), None, id="one error"),
        pytest.param(reviewed(0.92, 1) * 100, None, id="one question over and over"),
        pytest.param(reviewed(0.92, 59) + reviewed(0.87, 200, 2), 0.85, id="two sound bands"),
        pytest.param(reviewed(0.92, 2000) + reviewed(0.87, 10, 10), 0.9, id="a good band carries no bad one"),
        pytest.param(reviewed(0.87, 500), None, id="no leap over an unseen band"),
        pytest.param(reviewed(0.92, 500) + reviewed(0.93, 5, setup=("new",)), None, id="another model"),
    ],
)
def test_a_lower_threshold_needs_evidence(outcomes, proposed):
    assert calibrate(outcomes, Policy()).proposed == proposed


def test_a_rate_just_over_the_limit_is_seldom_accepted():
    chance = random.Random(0)
    errors = [sum(chance.random() < 0.051 for _ in range(150)) for _ in range(200)]
    assert sum(calibrate(reviewed(0.92, 150 - wrong, wrong), Policy()).proposed is not None for wrong in errors) <= 14
