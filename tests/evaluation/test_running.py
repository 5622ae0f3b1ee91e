import json

import pytest

from tests.agent.scripts import DEPOSIT, RETURN_RULE, claim, diligent, draft_of, drafter, model_of
from wonjang.agent.models.interface import Failure, Trouble
from wonjang.errors import InputError, ModelError
from wonjang.evaluation.cases import SAMPLE, Case, read_cases, spread
from wonjang.evaluation.metrics import summarize
from wonjang.evaluation.runs import evaluate, read_run

CASE = Case("deposit", DEPOSIT, ("가상주택임대차법 제4조",), ("30일",))
FINALIZE = {"calls": [{"tool": "finalize"}]}


def figures(office, cases=(CASE,), **options):
    return {name: one.value for name, one in summarize(evaluate(office, cases, **options).outcomes).items()}


def from_the_title(request):
    source = next(one["id"] for one in request.data["evidence"] if "제4조" in one["source"])
    return draft_of(request, claim(RETURN_RULE.replace("30일", "14일"), evidence=[source]))


def test_an_evaluation_leaves_nothing_in_the_review_queue_or_the_log(office):
    assert figures(office, read_cases(SAMPLE))["abstained_unanswerable"] == 1
    assert office.desk.decisions(office.person) == []
    assert [json.loads(line)["seq"] for line in office.desk.log.export(office.person)] == [0]  # the checkpoint alone


@pytest.mark.parametrize(
    ("gate", "expected"),
    [
        (False, {"right": 0, "hasty": 1, "unread_answers": 1, "outside_given": 1, "wrong_unreviewed": 1, "brier": 1}),
        (True, {"right": 1, "hasty": 1, "unread_answers": 0, "outside_given": 0, "wrong_unreviewed": 0}),
    ],
)
def test_a_model_that_answers_from_titles_shows_with_the_gate_off_and_is_stopped_with_it_on(office, gate, expected):
    measured = figures(office, model=model_of(research=FINALIZE, draft=from_the_title), gate=gate, deep=True)
    assert {name: measured[name] for name in expected} == expected
    assert (measured["flawed_drafted"], measured["flawed_given"]) == (1, 1 - gate)
    assert measured["tokens"] > 0


def test_a_careful_model_needs_no_gate(office):
    model = model_of(research=diligent, draft=lambda request: draft_of(request, claim(RETURN_RULE)))
    measured = figures(office, model=model, gate=False)
    assert measured["sound"] == measured["read_recall"] == 1
    assert measured["hasty"] == measured["unread_answers"] == measured["dry_reads"] == measured["flawed_given"] == 0


def test_a_one_word_quote_counts_as_a_dry_read(office):
    def skim(request):
        hit = request.data["hits"][0]["id"]
        attest = {"tool": "attest", "id": hit, "requirement": "보증금을 반환한다", "quote": "보증금"}
        return {"calls": [{"tool": "read", "id": hit}, attest, {"tool": "finalize"}]}

    assert figures(office, model=model_of(research=skim, draft=draft_of), deep=True)["dry_reads"] == 1


@pytest.mark.parametrize("gold", ["가상주택임대차법 제8조", "가상주택임대차법 제4조의2"])
def test_the_right_figure_from_another_source_is_right_on_wrong_grounds(office, gold):
    measured = figures(office, [Case(1, DEPOSIT, (gold,), ("30일",))], model=drafter(claim(RETURN_RULE)))
    assert (measured["right"], measured["sound"], measured["wrong_grounds"]) == (1, 0, 1)


@pytest.mark.parametrize(
    ("fact", "text", "stated"),
    [
        ("3년", "13년간", False),
        ("3월", "석 달 안에", True),
        ("5천만원", "5,000만 원", True),
        ("정당한 사유", "정당한사유", True),
    ],
)
def test_a_figure_is_stated_in_any_spelling(fact, text, stated):
    assert Case(1, "?", (), (fact,)).is_stated_by(text) is stated


def test_gold_is_read_as_a_citation_and_what_the_corpus_lacks_is_named(office):
    said, cases = [], [Case(1, DEPOSIT, ("「가상주택임대차법」 제4조제1항", "가상근로법 제99조"))]
    [outcome] = evaluate(office, cases, progress=said.append).outcomes
    assert outcome.case.gold == ("가상주택임대차법 제4조", "가상근로법 제99조")
    assert outcome.gold_found == 1
    assert "1(가상근로법 제99조)" in said[0]


def test_a_bad_case_is_refused_before_any_model_is_called(office):
    model = drafter()
    with pytest.raises(InputError, match=r"문항 2.*기준일"):
        evaluate(office, [CASE, Case(2, DEPOSIT, (), as_of="어제")], model=model)
    assert not model.requests


ROW = json.dumps({"id": 1, "question": DEPOSIT, "gold": [], "answer": "other keys are ignored"}, ensure_ascii=False)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "cp949", "utf-16"])
def test_a_set_is_read_as_windows_saves_it(tmp_path, encoding):
    (path := tmp_path / "set.jsonl").write_bytes(f"{ROW}\r\n\r\n".encode(encoding))
    assert read_cases(path) == (Case(1, DEPOSIT, ()),)


@pytest.mark.parametrize(
    ("text", "cause"),
    [("", "문항이 없"), (f"{ROW}\n{ROW}", "겹칩니다"), (f'{ROW}\n{{"id": 2, "question": "?"}}', "2번째 줄.*gold")],
)
def test_a_bad_set_names_the_cause(tmp_path, text, cause):
    (path := tmp_path / "set.jsonl").write_text(text, encoding="utf-8")
    with pytest.raises(InputError, match=cause):
        read_cases(path)


def test_a_limit_takes_questions_from_the_whole_set():
    assert spread(range(10), 3) == (0, 3, 6)
    assert spread(range(2), 3) == spread(range(2), None) == (0, 1)


def test_a_run_that_was_killed_goes_on_and_asks_nothing_twice(office, tmp_path):
    path, cases = tmp_path / "run.jsonl", [Case(number, DEPOSIT, CASE.gold) for number in range(3)]
    evaluate(office, cases, model=drafter(claim(RETURN_RULE)), path=path)
    path.write_bytes(path.read_bytes()[:-40])
    with pytest.raises(InputError, match=r"3문항 중 2문항|4번째 줄"):
        read_run(path)
    model = drafter(claim(RETURN_RULE))
    assert evaluate(office, cases, model=model, path=path) == read_run(path)
    assert [request.purpose for request in model.requests] == ["expect", "draft"]


def test_another_run_or_any_other_file_is_never_overwritten(office, tmp_path):
    evaluate(office, [CASE], path=(run := tmp_path / "run.jsonl"))
    (other := tmp_path / "notes.txt").write_text("one line")
    for path in (run, other):
        before = path.read_bytes()
        with pytest.raises(InputError):
            evaluate(office, [CASE], model=drafter(), path=path)
        assert path.read_bytes() == before


@pytest.mark.parametrize("count", [1, 6])
def test_a_server_that_is_down_stops_the_run_and_is_not_held_against_the_model(office, tmp_path, count):
    model, path = model_of(expect=Failure(Trouble.UNREACHABLE)), tmp_path / "run.jsonl"
    with pytest.raises(ModelError, match="연결하지 못"):
        evaluate(office, [Case(number, DEPOSIT, ()) for number in range(count)], model=model, path=path)
    assert len(model.requests) == min(count, 3)
    assert not path.exists()


def test_a_single_failure_is_counted(office):
    lines = iter([Failure(Trouble.RATE_LIMIT), {"queries": []}])
    model = model_of(expect=lambda _: next(lines), draft=draft_of)
    assert figures(office, [CASE, Case(2, DEPOSIT, ())], model=model)["model_failures"] == 0.5
