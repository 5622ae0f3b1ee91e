import pytest

from wonjang.citations.names import LawNames
from wonjang.citations.reader import read_citations
from wonjang.policy.risk import classify_risk, count_steps

NAMES = LawNames(["가상민법", "가상상속세법"])


@pytest.mark.parametrize(
    ("question", "level", "stake"),
    [
        ("항소 언제까지?", "high", "deadline"),
        ("가상민법 제5조 시효가 지났나요", "high", "deadline"),
        ("합의서에 서명해도 되나요", "high", "waiver"),
        ("음주 운전 하면 어떻게 돼요", "high", "criminal"),
        ("항상 고민인데 전화해도 반응이 이상해요", "high", "unknown"),
        ("옆집 나무가 넘어왔어요", "high", "unknown"),
        ("가상민법 제5조가 저에게 적용되나요", "high", "unknown"),
        ("제5조 보여줘", "high", "unknown"),
        ("구 가상민법 제5조", "high", "unknown"),
        ("가상민법 제5조", "low", "lookup"),
        ("가상상속세법 제1조 제2항 내용 알려주세요.", "low", "lookup"),
        ("대법원 2018다900303 판결요지가 뭐야?", "low", "lookup"),
    ],
)
def test_risk_is_how_hard_a_mistake_is_to_undo(question, level, stake):
    risk = classify_risk(question, read_citations(question, NAMES))
    assert (risk.level, risk.stake) == (level, stake)
    assert risk.reason


@pytest.mark.parametrize(
    ("question", "steps"),
    [("되나요", 1), ("되나요???", 1), ("되나요? 언제요?", 2), ("요건과 효과를 각각 알려 주세요", 3)],
)
def test_steps_are_the_things_asked_in_turn(question, steps):
    assert count_steps(question) == steps
