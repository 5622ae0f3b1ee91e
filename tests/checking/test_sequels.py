import pytest

LEAVE = "사용자는 1년 동안 일한 근로자에게 {}일의 유급휴가를 주어야 한다"
SOUND, WRONG, ARTICLE = LEAVE.format(18), LEAVE.format(25), "가상근로법 제7조"
AFTEREFFECT = "사고 당시 예상할 수 없었던 후유증이 뒤늦게 나타난 경우, 그 손해배상청구권의 소멸시효는 피해자가 후유증을 안 날부터 진행한다"


@pytest.fixture(scope="module")
def citations(office):
    return lambda text: office.check(text, as_of=office.corpus.date).citations


@pytest.mark.parametrize(
    "text",
    [
        f"{ARTICLE}에 따르면 {SOUND}. 다만, {WRONG}.",
        f"{ARTICLE} ① {SOUND}.\n② {WRONG}.",
        f"{SOUND}({ARTICLE}). {WRONG}(위 조항).",
        f"### {ARTICLE}\n\n- {SOUND}.\n\n- {WRONG}.",
        f"### {ARTICLE}\n\n#### 내용\n{WRONG}.",
        f"유급휴가: 25일\n- {ARTICLE}",
    ],
)
def test_a_citation_does_not_pass_while_the_words_given_as_its_own_contradict_it(citations, text):
    (citation,) = citations(text)
    assert citation.status == "review"
    assert "25일" in text[slice(*citation.statement)]


@pytest.mark.parametrize(
    "text",
    [
        f"{SOUND}({ARTICLE}). {WRONG}.",
        f"### {ARTICLE}\n{SOUND}.\n\n### 회사의 규칙\n{WRONG}.",
        f"### {ARTICLE}\n{SOUND}.\n\n궁금하면 노무사와 상담하는 것이 좋다.",
        f"### {ARTICLE}\n{SOUND}.\n\n의뢰인은 25일의 유급휴가를 받았습니다.",
    ],
)
def test_commentary_and_other_sections_are_not_held_against_it(citations, text):
    assert [citation.status for citation in citations(text)] == ["verified"]


def test_a_contract_may_depart_from_the_law_that_it_names(citations):
    text = f"제1조(목적) 휴가를 정한다.\n제2조(휴가) ① 휴가는 유급이다.\n② {ARTICLE}에 따라 {WRONG}."
    assert [citation.status for citation in citations(text)] == ["review"]


def test_a_source_in_a_list_does_not_ride_on_its_neighbour(citations):
    text = f"{AFTEREFFECT}(대법원 2019다900505 판결, 가상주택임대차법 제8조 참조)."
    assert [citation.status for citation in citations(text)] == ["verified", "review"]


def test_a_copy_that_leaves_out_a_condition_does_not_pass(citations):
    text = "보증금 반환채권은 임대차가 끝난 날부터 7년간 행사하지 아니하면 시효로 소멸한다(가상주택임대차법 제8조)."
    assert citations(text)[0].status == "verified"
    assert (
        citations("사공은 일지를 3년간 보관하여야 한다(가상나룻배법 제100조).")[0].findings[0].source_says
        == "사공은 운항 일지를"
    )


@pytest.mark.parametrize(("verb", "status"), [("압류할 수 있습니다", "verified"), ("압류합니다", "review")])
def test_a_copy_that_turns_a_power_into_a_rule_does_not_pass(citations, verb, status):
    assert citations(f"관청은 사공의 배를 {verb}(가상나룻배법 제10조).")[0].status == status


def test_what_a_company_does_in_fact_is_no_misstatement_of_the_law(citations):
    practice = f"회사는 {ARTICLE}에 따라 1년 동안 일한 근로자에게 25일의 유급휴가를 주고 있습니다."
    assert [citation.status for citation in citations(practice)] == ["review"]
