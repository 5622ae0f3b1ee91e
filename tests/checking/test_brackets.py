import pytest


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("가상온천법 제2조(2022. 1. 5. 개정)", "verified"),
        ("가상온천법 제2조(2022년 개정, 2022. 1. 5. 시행)", "verified"),
        ("가상온천법 제1조(2010. 1. 5. 제정)", "verified"),
        ("가상온천법[시행 2022. 1. 5.] 제1조", "verified"),
        ("가상온천법 제1조(2022. 1. 5. 개정)", "review field_unconfirmed"),  # that act left this article alone
        ("가상온천법 제2조(2022. 1. 6. 개정)", "review field_unconfirmed"),
        ("가상온천법 제2조<신설 2015. 1. 5.>", "review field_unconfirmed"),
        ("가상온천법 제2조(2030. 1. 1. 시행)", "review field_unconfirmed"),
        ("가상온천법(2030. 1. 1. 시행) 제2조", "review field_unconfirmed"),
        ("가상온천법 제2조(2022. 2. 30.)", "review field_unconfirmed"),
    ],
)
def test_a_date_in_brackets_must_be_in_the_history(outcome, text, expected):
    assert outcome(text) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("가상나룻배법 제100조(3년 보관)", "verified"),
        ("가상나룻배법 제100조(5년 보관)", "review wording_differs"),
        ("가상나룻배법 제100조(2회 미보관의 점)", "verified"),
    ],
)
def test_a_figure_in_brackets_must_be_in_the_article(outcome, text, expected):
    assert outcome(text) == expected
