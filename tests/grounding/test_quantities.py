from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from wonjang.grounding.quantities import Bound, Unit, read_quantities


def amounts(text):
    return [quantity.amount for quantity in read_quantities(text)]


@pytest.mark.parametrize(
    "spellings",
    [
        ("1천만원", "1,000만 원", "10,000,000원", "일천만 원"),
        ("1억 5천만 원", "150,000,000원", "1.5억 원"),
        ("6월", "6개월", "여섯 달", "반년"),
        ("1년 6개월", "18개월"),
        ("2주", "14일", "두 주"),
        ("100분의 5", "5%", "5퍼센트", "20분의 1", "1/20", "연 5분"),
        ("2분의 1", "절반", "5할"),
        ("19세", "열아홉 살"),
    ],
)
def test_every_spelling_of_a_figure_is_the_same_amount(spellings):
    first, *others = map(amounts, spellings)
    assert len(first) == 1
    assert others == [first] * len(others)


def test_thirty_days_are_not_a_month():
    assert amounts("30일") != amounts("1개월")


@pytest.mark.parametrize(
    "text", ["제3조 제1항", "2020년 7월 1일", "2020. 7. 1.", "10월 31일까지", "제3자", "3 기타", "만일"]
)
def test_dates_and_numbers_of_provisions_are_not_quantities(text):
    assert amounts(text) == []


@pytest.mark.parametrize(
    ("text", "bound"),
    [
        ("30일 이상", Bound.AT_LEAST),
        ("적어도 30일", Bound.AT_LEAST),
        ("30일을 초과하는", Bound.OVER),
        ("30일을 넘지 못한다", Bound.AT_MOST),
        ("30일 안에", Bound.AT_MOST),
        ("30일 미만", Bound.UNDER),
        ("30일 동안", None),
    ],
)
def test_bounds(text, bound):
    assert [quantity.bound for quantity in read_quantities(text)] == [bound]


@given(st.integers(1, 9999), st.integers(1, 9999))
def test_a_sum_reads_the_same_in_digits_and_in_powers(eok, man):
    won = eok * 10**8 + man * 10**4
    assert amounts(f"{eok}억 {man}만 원") == amounts(f"{won:,}원") == [(Fraction(won), Unit.WON)]


@given(st.text("0123456789,./ 분의년월일원억만천백십한두달배%제조", max_size=30))
def test_any_text_gives_figures_in_order_as_they_are_written(text):
    found = read_quantities(text)
    assert all(text[slice(*quantity.span)] == quantity.written for quantity in found)
    assert [quantity.span for quantity in found] == sorted(quantity.span for quantity in found)
