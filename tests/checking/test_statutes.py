from datetime import timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from wonjang.law.refs import Numbered, Pinpoint, StatuteRef

LEASE_BEFORE_2020 = "구 가상주택임대차법(2020. 6. 9. 법률 제90011호로 개정되기 전의 것)"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("가상나룻배법 제2조 제1항 제2호 나목", "verified"),
        ("가상나룻배법 제11조", "fault article_not_found"),
        ("가상나룻배법 제6조의3", "fault article_not_found"),
        ("가상나룻배법 제2조 제3항", "fault paragraph_not_found"),
        ("가상나룻배법 제2조 제2항", "fault clause_deleted"),
        ("가상나룻배법 제2조 제1항 제4호", "fault item_not_found"),
        ("가상나룻배법 제2조 제1항 제2호 다목", "fault subitem_not_found"),
        ("가상나룻배법 제2조 제3호", "verified pinpoint_irregular"),
        ("가상나룻배법 제6조 제1항", "review field_unconfirmed"),
        ("가상나룻배법 제6조 제2항", "fault paragraph_not_found"),
        ("가상나룻배법 제6조 각 호", "fault item_not_found"),
        ("가상나룻배법 제6조의2 각 호", "verified"),
        ("가상나룻배법 제6조 단서", "fault proviso_not_found"),
        ("가상나룻배법 제3조 단서", "review field_unconfirmed"),
        ("가상나룻배법 제3조 제2문", "verified"),
        ("가상나룻배법 제6조 제2문", "review field_unconfirmed"),
        ("가상주택임대차법 제4조 제1항 단서", "verified"),
        ("가상주택임대차법 제4조 제2항 단서", "fault proviso_not_found"),
        ("가상차용증법 제3조(이득상환)", "verified"),
        ("가상통행세법 제1조 제1호", "unchecked source_incomplete"),
        ("가상차용증법 제5조", "fault article_not_found"),
    ],
)
def test_each_level_is_compared_by_itself(outcome, text, expected):
    assert outcome(text) == expected


@given(
    st.builds(Numbered, st.integers(1, 11), st.sampled_from([0, 0, 2])),
    st.builds(
        Pinpoint,
        st.none() | st.integers(2, 3),
        st.none() | st.builds(Numbered, st.integers(1, 5), st.sampled_from([0, 0, 2])),
    ),
)
def test_a_place_is_a_fault_exactly_when_the_law_does_not_print_it(office, check, number, place):
    corpus = office.corpus
    article = corpus.article(corpus.laws_named("가상나룻배법")[0].versions[0], number)
    printed = article is not None and any(not clause.deleted for clause in article.within(place))
    (citation,) = check(str(StatuteRef("가상나룻배법", number, place))).citations
    assert (citation.status == "fault") == (not printed)


@pytest.mark.parametrize(
    ("text", "expected", "suggestion"),
    [
        ("가상나룻배법 제7조(뱃삯의 반환)", "verified", None),
        ("가상나룻배법 제7조(뱃삯반환)", "verified title_loose", None),
        ("가상나룻배법 제4조(휴업)", "verified title_loose", None),
        ("가상나룻배법 제7조(면허)", "fault title_mismatch", "가상나룻배법 제3조"),
        ("가상나룻배법 제7조(휴업)", "fault title_mismatch", "가상나룻배법 제4조"),
        ("가상나룻배법 제7조(연차휴가)", "fault title_mismatch", None),
        ("가상나룻배법 제7조(뱃삯의 대폭인상 반환)", "review title_differs", None),
        ("가상나룻배법 제7조(헛걸음삯)", "review title_differs", None),  # as three headnotes call it
        ("가상나룻배법 제6조(헛걸음삯)", "fault title_mismatch", None),
        ("가상나룻배법 제70조(뱃삯의 반환)", "fault article_not_found", "가상나룻배법 제7조"),
        ("가상나룻배법 제6조(서식)", "fault title_mismatch", "가상나룻배법 시행규칙 제6조"),
        ("가상나룻배법 제6조의2(신고)", "review title_differs", "가상나룻배법 제6조"),
        ("가상기본장전 제1조(낮잠의 자유)", "verified", None),
        ("가상기본장전 제1조(휴식권)", "verified", None),
        ("가상기본장전 제2조(낮잠의 자유)", "review title_differs", "가상기본장전 제1조"),
    ],
)
def test_a_title_is_right_a_description_or_another_articles(check, outcome, text, expected, suggestion):
    assert outcome(text) == expected
    assert next((each.suggestion for each in check(text).citations[0].findings), None) == suggestion


@pytest.mark.parametrize(
    ("text", "as_of", "expected"),
    [
        ("가상주택임대차법 제7조", "2019-01-01", "verified"),
        ("가상주택임대차법 제7조", None, "fault article_deleted"),
        ("가상주택임대차법 제10조", None, "fault not_yet_in_force"),
        ("가상주택임대차법 제3조의2", "2016-01-01", "fault not_yet_in_force"),
        ("가상주택임대차법 제9조", "2025-06-01", "verified amendment_pending"),
        ("가상주택임대차법 제5조 제1항", "2020-01-01", "verified transitional_rule"),
        ("가상온천법 제2조 제2항", None, "fault clause_deleted"),
        ("가상목욕탕법 제1조", None, "review law_renamed"),
        ("가상목욕탕법 제1조", "2015-01-01", "verified"),
        ("가상목욕탕법 제2조 제2항", None, "review law_renamed earlier_version"),
    ],
)
def test_the_as_of_date_tells_absences_apart(outcome, text, as_of, expected):
    assert outcome(text, as_of) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (f"{LEASE_BEFORE_2020} 제7조", "verified"),
        (f"{LEASE_BEFORE_2020} 제3조의2", "fault not_yet_in_force"),
        ("가상주택임대차법(2020. 6. 9. 법률 제90011호로 개정된 것) 제3조의2", "verified"),
        ("구 가상주택임대차법(2020. 6. 10. 법률 제90011호로 개정되기 전의 것) 제7조", "fault act_mismatch"),
        ("구 가상주택임대차법(2020. 6. 9. 법률 제90012호로 개정되기 전의 것) 제7조", "fault act_mismatch"),
        ("구 가상주택임대차법(2020. 6. 9. 대통령령 제90011호로 개정되기 전의 것) 제7조", "fault act_mismatch"),
        ("구 가상주택임대차법(2018. 5. 1. 법률 제90077호로 개정되기 전의 것) 제7조", "fault act_mismatch"),
        ("구 가상주택임대차법(2020. 2. 30. 법률 제90011호로 개정되기 전의 것) 제7조", "fault act_mismatch"),
        ("구 가상주택임대차법(2098. 1. 2. 법률 제99999호로 개정되기 전의 것) 제7조", "fault act_mismatch"),
        (
            "구 가상주택임대차법(2025. 3. 4. 법률 제90021호로 개정되고, 2020. 6. 9. 법률 제90011호로 개정되기 전의 것) 제1조",
            "fault act_mismatch",
        ),
        ("구 가상주택임대차법(2020. 7. 1. 법률 제90011호로 개정되기 전의 것) 제7조", "review field_unconfirmed"),
        ("구 가상주택임대차법(2020. 6. 9. 법률 제90011호로 폐지되기 전의 것) 제7조", "review field_unconfirmed"),
        ("구 가상주택임대차법(2001. 6. 9. 법률 제80011호로 개정되기 전의 것) 제1조", "unchecked version_not_held"),
        ("구 가상주택임대차법 제1조", "unchecked version_unspecified"),
        ("구 가상전당포법(2018. 12. 4. 법률 제90009호로 폐지되기 전의 것) 제2조", "verified"),
        ("구 가상전당포법 제2조", "review earlier_version"),
    ],
)
def test_a_bracket_names_the_version_and_is_itself_checked(outcome, text, expected):
    assert outcome(text) == expected


def test_a_short_name_defined_beside_an_old_version_is_no_proof_of_that_version(check):
    text = f"{LEASE_BEFORE_2020[:-1]}, 이하 ‘가임법’이라 한다) 제7조와 가임법 제3조의2"
    assert [citation.status for citation in check(text).citations] == ["verified", "unchecked"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("가상주택임대차법 부칙(2020. 6. 9. 법률 제90011호) 제2조", "verified"),
        ("가상주택임대차법 부칙(2020. 6. 9. 법률 제90011호) 제3조", "fault article_not_found"),
        ("가상주택임대차법 부칙(2020. 6. 8. 법률 제90011호) 제2조", "fault act_mismatch"),
        ("가상주택임대차법 부칙 제2조", "review addendum_ambiguous"),
        ("가상주택임대차법 부칙 제9조", "fault article_not_found"),
        ("가상주택임대차법 시행령 별표 1", "unchecked annex_not_held"),
        ("독일 가상나룻배법 제1조", "unchecked outside_corpus"),
        ("「가상우주 나룻배법」 제1조", "unchecked law_unidentified"),
        ("가상근로법 시행령 제1조", "unchecked law_unidentified"),
    ],
)
def test_other_parts_and_other_laws_are_never_checked_against_the_main_text(outcome, text, expected):
    assert outcome(text) == expected


def test_a_guessed_law_leads_to_no_fault_and_needs_bearing_out(check):
    text = "가상나룻배법 제1조를 본다. 제77조도 본다. 제3조도 본다. 제6조(신고)도 본다."
    assert [each.status for each in check(text).citations] == ["verified", "unchecked", "review", "verified"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("가상나룻배법 제77조는 존재하지 않는다.", "unchecked mention_only"),
        ("가상주택임대차법 제7조는 2020년에 삭제되었다.", "unchecked mention_only"),
        ("종전에는 가상주택임대차법 제7조가 신고를 요구하였다.", "unchecked mention_only"),
        ("종전에는 가상주택임대차법 제77조가 신고를 요구하였다.", "fault article_not_found"),
        ("가상나룻배법 제77조는 삭제되었다.", "fault article_not_found"),
        ("2024. 1. 2. 입주하였으므로 가상주택임대차법 제7조가 적용된다.", "fault article_deleted"),
    ],
)
def test_a_text_may_itself_say_that_a_provision_is_gone(outcome, text, expected):
    assert outcome(text) == expected


@pytest.mark.parametrize(
    ("place", "when_stale"),
    [
        ("제6조의3", "unchecked"),
        ("제7조의2", "unchecked"),
        ("제1001조", "unchecked"),
        ("제2조 제3항", "unchecked"),
        ("제6조 제2항", "unchecked"),
        ("제2조 제1항 제4호", "unchecked"),
        ("제6조의5", "fault"),
        ("제2조 제5항", "fault"),
        ("제2조 제2항", "fault"),
        ("제9999조", "fault"),
    ],
)
def test_after_thirty_days_what_an_amendment_could_have_added_is_unchecked(office, check, place, when_stale):
    last_fresh = office.corpus.date + timedelta(days=30)
    statuses = [check(f"가상나룻배법 {place}", last_fresh + timedelta(days)).citations[0].status for days in (0, 1)]
    assert statuses == ["fault", when_stale]


@pytest.mark.parametrize(
    ("text", "days_past", "verdict"),
    [
        ("가상나룻배법 제1조 참조.", 30, "pass"),
        ("가상나룻배법 제1조 참조.", 31, "review"),
        ("가상나룻배법 제1조, 제9999조 참조.", 31, "fail"),
        ("인용이 없는 글이다.", 0, "review"),
        ("가상나룻배법 제1조, 독일 민법 제1조 참조.", 0, "review"),
        ("가상나룻배법 제1조 참조.\n\n판례에 따르면 사공은 책임이 없다.", 0, "review"),
    ],
)
def test_a_pass_needs_citations_all_verified_none_missing_and_a_recent_corpus(office, check, text, days_past, verdict):
    assert check(text, office.corpus.date + timedelta(days_past)).verdict == verdict
