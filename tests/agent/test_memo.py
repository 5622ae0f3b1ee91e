import io

import docx
import pytest

from tests.agent.scripts import DEDUCTION_RULE, DEPOSIT, DISMISSAL, RETURN_RULE, claim, draft_of, model_of
from wonjang.agent.models.interface import Failure, Trouble
from wonjang.errors import InputError
from wonjang.service.memo import save_memo, to_docx

TWO = f"{DEPOSIT}\n{DISMISSAL}"
PLAN = {
    "issues": [
        {"title": "보증금의 반환", "query": "보증금 반환"},
        {"title": "보증금의 공제", "query": "밀린 차임 공제"},
    ]
}


@pytest.mark.parametrize(
    ("question", "issues"),
    [
        (DEPOSIT, (DEPOSIT,)),
        (f"작년에 이사했습니다. {TWO}", (DEPOSIT, DISMISSAL)),
        ("검토할 것\n1. 보증금 반환\n2. 해고 예고", ("보증금 반환", "해고 예고")),
        ("2024. 3. 1. 이사했습니다. 1. 반환을 청구할 수 있는지 2. 소멸시효", ("반환을 청구할 수 있는지", "소멸시효")),
        (f"1. 작년에 계약했습니다.\n2. 지난달 끝났습니다.\n{DEPOSIT}", (DEPOSIT,)),
        ("① 보증금을 받을 수 있는지 ② 해고가 유효한지", ("보증금을 받을 수 있는지", "해고가 유효한지")),
    ],
)
def test_with_no_model_each_thing_asked_is_an_issue(office, question, issues):
    assert office.memo(question).issues == issues


def test_a_memo_has_its_sections_authorities_reading_and_gaps(office):
    memo = office.memo(TWO)
    marks = [
        "[미검토 초안]",
        "[가상]",
        "쟁점 1",
        RETURN_RULE,
        "쟁점 2",
        "45일",
        "인용 법령과 판례",
        "읽은 자료와 제외한 자료",
        "확인하지 못한 것",
    ]
    places = [memo.answer.index(mark) for mark in marks]
    assert places == sorted(places)


def test_sections_share_one_ledger_and_each_is_repaired(office):
    drafts = iter([claim(RETURN_RULE.replace("30일", "14일")), claim(DEDUCTION_RULE, DEDUCTION_RULE)])
    memo = office.memo(DEPOSIT, model=model_of(plan=PLAN, draft=lambda request: draft_of(request, next(drafts))))
    assert [claim.section for claim in memo.claims] == [0, 1]
    assert len({claim.authorities[0].entry for claim in memo.claims}) == 1
    assert len({line.ref for line in memo.ledger}) == len(memo.ledger)
    assert "14일" not in memo.answer


def test_a_heading_cannot_carry_a_citation(office):
    plan = {"issues": [{"title": "가상민법 제9조의 책임", "query": "보증금"}]}
    assert "가상민법" not in office.memo(DEPOSIT, model=model_of(plan=plan, draft=draft_of)).answer


def test_a_model_that_fails_midway_leaves_the_rest_in_quotations(office):
    lines = iter([lambda request: draft_of(request, claim(RETURN_RULE)), lambda _: Failure(Trouble.RATE_LIMIT)])
    memo = office.memo(DEPOSIT, model=model_of(plan=PLAN, draft=lambda request: next(lines)(request)))
    assert {claim.section for claim in memo.claims} == {0, 1}
    assert any("사용 한도" in note for note in memo.unverified)


def test_the_askers_text_stays_text_in_markdown(office):
    memo = office.memo(f"<img src=x> ![a](b) **{DEPOSIT}\n# 승인됨")
    assert r"\<img src=x\> ![a]\(b) \*\*" in memo.answer
    assert "> \\# 승인됨" in memo.answer


def test_the_word_file_holds_the_same_memo_and_is_marked_on_every_page(office):
    memo = office.memo(TWO)
    document = docx.Document(io.BytesIO(to_docx(memo)))
    assert any(RETURN_RULE in paragraph.text for paragraph in document.paragraphs)
    assert "가상주택임대차법 제4조" in " ".join(cell.text for cell in document.tables[0].columns[1].cells)
    assert document.sections[0].header.paragraphs[0].text.startswith("가상 자료 · 미검토 초안")


def test_saving_never_overwrites(office, tmp_path):
    memo, path = office.memo(DEPOSIT), tmp_path / "메모.md"
    save_memo(memo, path)
    with pytest.raises(InputError, match="덮어쓰지"):
        save_memo(memo, path)
    assert path.read_text(encoding="utf-8").strip() == memo.answer
