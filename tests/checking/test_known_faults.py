"""The kinds of fault that have been reported against other Korean citation checkers, on invented law."""

import pytest

PLAYGROUND = "가상어른ㆍ아이의 놀이터에 관한 법률"

CASES = {
    "prose before the name": ("임차인이 주장하는 근거는 가상근로법 제9618조이다.", {"가상근로법 제9618조": "fault"}),
    "낫표 and another dot": (
        "「가상어른·아이의 놀이터에 관한 법률」 제2조 및 제902조",
        {f"{PLAYGROUND} 제2조": "verified", f"{PLAYGROUND} 제902조": "fault"},
    ),
    "같은 법 시행규칙": (
        "「가상나룻배법」 제3조와 같은 법 시행규칙 제6조에 따라 신청한다.",
        {"가상나룻배법 제3조": "verified", "가상나룻배법 시행규칙 제6조": "verified"},
    ),
    "같은 법 with no law before it": ("같은 법 시행규칙 제6조", {None: "unchecked"}),
    "a decree is not its Act": (
        "가상주택임대차법 시행령 제2조(지연이자의 이율), 제4조",
        {"가상주택임대차법 시행령 제2조": "verified", "가상주택임대차법 시행령 제4조": "fault"},
    ),
    "a decision beside a statute": (
        "가상근로법 제3조 및 대법원 2091. 4. 2. 선고 2090다5521 판결 참조.",
        {"가상근로법 제3조": "verified", "대법원 2090다5521": "fault"},
    ),
    "quantities are not cases": (
        "부품 1500개2026년분은 차량 12가3456으로 운송했다(대법원 2019다900505 판결 참조).",
        {"대법원 2019다900505": "verified"},
    ),
    "rarer case codes": (
        "대법원 2019므1001, 대법원 2018후2002, 대법원 2020재다303, 대법원 2021전도44",
        {f"대법원 {number}": "unchecked" for number in ("2019므1001", "2018후2002", "2020재다303", "2021전도44")},
    ),
    "a name inside another": (
        "가상나룻배법 제250조, 군가상나룻배법 제250조",
        {"가상나룻배법 제250조": "fault", "군가상나룻배법 제250조": "verified"},
    ),
    "목 under the right 호": (
        "가상나룻배법 제2조 제1항 제2호 나목, 제1호 나목",
        {"가상나룻배법 제2조 제1항 제2호 나목": "verified", "가상나룻배법 제2조 제1항 제1호 나목": "fault"},
    ),
    "목 that the source lost": ("가상나룻배법 제5조 제1호 가목", {"가상나룻배법 제5조 제1호 가목": "unchecked"}),
    "가지번호 of a 호": (
        "가상나룻배법 제6조의2 제1호의2, 제1호의3",
        {"가상나룻배법 제6조의2 제1호의2": "verified", "가상나룻배법 제6조의2 제1호의3": "fault"},
    ),
    "an annex whose content is not held": (
        "가상주택임대차법 시행령 [별표 1]의 과태료는 50만원이다.",
        {"가상주택임대차법 시행령 별표 1": "unchecked"},
    ),
}


@pytest.mark.parametrize(("text", "expected"), CASES.values(), ids=CASES)
def test_each_citation_gets_its_own_result(check, text, expected):
    assert [(each.ref, each.status) for each in check(text).citations] == list(expected.items())


def test_no_cap_drops_a_citation(check):
    citations = check(", ".join(["가상근로법 제1조"] * 500 + ["가상근로법 제9999조"])).citations
    assert [each.status for each in citations] == ["verified"] * 500 + ["fault"]


def test_article_numbers_are_not_matched_by_substring(office):
    assert [office.cited_by(f"가상나룻배법 제{number}조").total for number in (100, 1000)] == [0, 1]


def test_a_repealed_law_was_valid_in_its_time_and_is_never_called_invented(outcome):
    assert outcome("가상전당포법 제2조", "2005-06-01") == "verified"
    assert outcome("가상전당포법 제2조") == "fault law_repealed"


def test_a_provision_can_start_later_than_its_act(outcome):
    assert outcome("가상주택임대차법 제3조의2", "2020-09-01") == "fault not_yet_in_force"
    assert outcome("가상주택임대차법 제3조의2", "2021-06-01") == "verified"


def test_a_day_between_two_versions_gets_the_earlier_and_names_it(check):
    source = check("가상주택임대차법 제5조 제1항", "2018-03-15").citations[0].source
    assert "100분의 8" in source.text
    assert "제90001호" in source.version


def test_every_pending_amendment_is_listed_the_nearest_first(check):
    deleted, changed = check("가상서고법 제9조, 제2조", "2024-12-01").citations
    assert (deleted.status, changed.status) == ("verified", "verified")
    assert "2091. 1. 1.부터 삭제" in deleted.findings[0].message
    assert [each.message[:4] for each in changed.findings] == [str(year) for year in range(2091, 2098)]


def test_the_title_of_a_branch_article_points_to_it(check):
    (finding,) = check("가상나룻배법 제6조(신고의 수리)").citations[0].findings
    assert (finding.code, finding.suggestion) == ("title_mismatch", "가상나룻배법 제6조의2")


def test_a_real_case_described_wrongly_is_not_verified(office):
    (citation,) = office.check("대법원 2019다900505 판결은 임대차보증금의 반환 시기를 판시하였다.").citations
    assert citation.scope == "support"
    assert citation.status != "verified"
