from datetime import date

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


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("뱃삯 반환(가상나룻배법 제7조)", "verified"),
        ("| 압류 | 가상나룻배법 제10조 |", "verified"),
        ("야간 운항(가상나룻배법 제10조)", "review title_differs"),
        ("야간 낚시(가상나룻배법 제10조)", "review support_not_established"),
    ],
)
def test_a_bare_topic_is_read_as_a_title(office, text, expected):
    (citation,) = office.check(text, as_of=office.corpus.date).citations
    codes = [finding.code for finding in citation.findings]
    assert " ".join((citation.status, *codes)) == expected


def test_the_sums_of_a_case_are_not_looked_for_in_the_law(office):
    text = "피고는 가상나룻배법 제7조에 따라 원고에게 30,000원을 지급할 의무가 있습니다."
    (citation,) = office.check(text, as_of=office.corpus.date).citations
    assert [finding.code for finding in citation.findings] == ["support_not_established"]


def test_a_provision_in_brackets_can_be_said_to_be_gone(outcome):
    assert (
        outcome("연체료(가상서고법 제9조)는 위헌 결정으로 폐지되었습니다.", date(2098, 1, 1))
        == "unchecked mention_only"
    )
