import pytest

from wonjang.errors import InputError


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("대법원 2020. 10. 15. 선고 2019다900505 판결", "verified"),
        ("2019다900505", "verified"),
        ("대법원 2020. 10. 16. 선고 2019다900505 판결", "fault date_mismatch"),
        ("대법원 2020년 선고 2019다900505 판결", "verified"),
        ("대법원 2021년 선고 2019다900505 판결", "fault date_mismatch"),
        ("대법원 2020. 10. 15. 선고 2019다900505 판결 [손해배상(기)]", "verified"),
        ("대법원 2020. 10. 15. 선고 2019다900505 판결 [건물인도]", "review field_unconfirmed"),
        ("대법원 2020. 10. 15. 선고 2019다900505 전원합의체 판결", "review field_unconfirmed"),
        ("대법원 2020. 3. 2. 자 2019다900505 결정", "unchecked decision_not_held"),
        ("대법원 2015. 3. 13. 자 2014마920005 결정", "verified"),
        ("대법원 2015. 3. 13. 선고 2014마920005 판결", "fault kind_mismatch"),
        ("대법원 2015. 3. 12. 선고 2014마920005 판결", "fault date_mismatch kind_mismatch"),
        ("대법원 2015. 3. 13. 자 2014마920005 전원합의체 결정", "fault bench_mismatch"),
        ("대법원 2015. 3. 13. 자 2014마920005 결정의 반대의견", "fault opinion_not_found"),
        ("대법원 2022. 5. 19. 선고 2021다900202 전원합의체 판결의 반대의견", "verified"),
        ("대법원 2022. 5. 19. 선고 2021다900202 판결", "verified bench_omitted"),
        ("대법원 2019. 8. 22. 선고 2018다900303, 900310 판결", "verified"),
        ("대법원 2019. 8. 22. 선고 2018다900310 판결", "verified merged_numbers_omitted"),
        ("대법원 2019. 8. 22. 선고 2018다900303, 900311 판결", "fault merged_number_mismatch merged_numbers_omitted"),
        ("서울고등법원 2021. 1. 14. 선고 2020나9000707 판결", "verified"),
        ("부산고등법원 2021. 1. 14. 선고 2020나9000707 판결", "unchecked decision_not_held"),
        ("2020나9000707 판결", "unchecked court_unstated"),
        ("헌법재판소 2024. 4. 25. 선고 2022헌바901 전원재판부 결정", "verified"),
        ("헌재 2020. 3. 26. 2019헌가912, 913(병합)", "verified"),
        ("헌재 2020. 3. 26. 2019헌가912, 999(병합)", "review field_unconfirmed"),
    ],
)
def test_each_stated_field_of_a_held_decision_is_compared(outcome, text, expected):
    assert outcome(text) == expected


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("대법원 2020. 2. 30. 선고 2019다1 판결", "date_impossible"),
        ("대법원 2018. 3. 2. 선고 2019다1 판결", "date_impossible"),
        ("대법원 2090다1", "number_impossible"),
        ("헌법재판소 80헌마1", "number_impossible"),
        ("대법원 2019가합1", "court_mismatch"),
        ("서울고등법원 2019다900505", "court_mismatch"),
        ("서울고등법원 2019가단1", "court_mismatch"),
        ("수원지방법원 성남지원 2019누1", "court_mismatch"),
        ("대법원 2022헌바901", "court_mismatch"),
    ],
)
def test_what_is_impossible_shows_from_the_citation_alone(outcome, text, code):
    assert outcome(text) == f"fault {code}"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("대법원 2021. 3. 11. 선고 2020다298761 판결", "unchecked decision_not_held"),
        ("대법원 96누1", "unchecked decision_not_held"),
        ("대법원 2012. 5. 17. 선고 2011다910002 전원합의체 판결", "review decision_cited_only"),
        ("대법원 2012. 5. 18. 선고 2011다910002 판결", "fault decision_cited_only date_mismatch"),
        ("대법원 2016. 11. 11. 선고 2016다900909 판결", "review decision_cited_only field_unconfirmed"),
    ],
)
def test_an_absent_case_is_a_fault_only_when_several_decisions_contradict_it(outcome, text, expected):
    assert outcome(text) == expected


def test_a_slip_in_the_number_names_the_decision_of_that_day(check):
    (citation,) = check("대법원 2020. 10. 15. 선고 2019다900550 판결").citations
    assert (citation.status, citation.findings[0].suggestion) == ("unchecked", "대법원 2019다900505")


def test_a_merged_case_keeps_the_cited_number_and_gives_the_rest(check):
    (citation,) = check("대법원 2018다900310").citations
    assert (citation.ref, citation.merged_numbers) == ("대법원 2018다900310", ("2018다900303",))
    assert "2018다900303, 900310" in citation.findings[0].message


def test_decisions_are_judged_as_of_today(outcome):
    assert outcome("대법원 2020. 10. 15. 선고 2019다900505 판결", "2015-01-01") == "verified"
    assert outcome("대법원 2016다900101", "2018-01-01") == "review overruled"


@pytest.mark.parametrize(
    ("ref", "citing"),
    [
        ("가상나룻배법 제7조", ["대법원 2013다920003", "대법원 2013다920002", "대법원 2013다920001"]),
        ("가상주택임대차법 제4조 제1항", ["대법원 2021다900202", "대법원 2018다900303"]),
        ("대법원 2018다900310", ["대법원 2021다900202"]),
        ("대법원 2016다900909", ["대법원 2018다900303"]),
    ],
)
def test_cited_by_lists_the_latest_first(office, ref, citing):
    assert [each.ref for each in office.cited_by(ref).decisions] == citing


def test_cited_by_marks_the_overruling_and_counts_what_it_leaves_out(office):
    found = office.cited_by("대법원 2010다910001", limit=2)
    assert (found.total, [each.overrules for each in found.decisions]) == (4, [True, False])


@pytest.mark.parametrize("ref", ["", "가상나룻배법", "제7조", "가상나룻배법 제7조, 제8조", "가상나룻배법 부칙 제1조"])
def test_cited_by_wants_exactly_one_source(office, ref):
    with pytest.raises(InputError, match="하나"):
        office.cited_by(ref)
