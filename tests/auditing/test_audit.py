"""The laws, cases and pages here are invented (가상)."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from wonjang.auditing.audit import audit
from wonjang.auditing.calls import Role
from wonjang.errors import InputError

BODY = "회원은 도서를 14일 동안 빌릴 수 있다. 연체료는 가상도서관법 제9조에 따른다."
HITS = [{"id": "a1", "title": "가상도서관법 제3조의2(대출)"}, {"id": "a2", "title": "대법원 2020다999901"}]
SEARCH = ("search_law", {"query": "대출"}, {"hits": HITS})
READ = ("get_document", {"id": "a1"}, BODY)


def as_text(result):
    return result if isinstance(result, str) else json.dumps(result)


def chat(calls, answer):
    messages = [{"role": "user", "content": "며칠 빌리나요?"}]
    for name, arguments, result in calls:
        call = {"id": "c", "type": "function", "function": {"name": name, "arguments": json.dumps(arguments)}}
        messages.append({"role": "assistant", "content": None, "tool_calls": [call]})
        messages.append({"role": "tool", "tool_call_id": "c", "content": as_text(result)})
    return [*messages, {"role": "assistant", "content": answer}]


def responses(calls, answer):
    items = [{"role": "user", "content": [{"type": "input_text", "text": "며칠 빌리나요?"}]}]
    for name, arguments, result in calls:
        items.append({"type": "function_call", "call_id": "c", "name": name, "arguments": json.dumps(arguments)})
        items.append({"type": "function_call_output", "call_id": "c", "output": as_text(result)})
    said = {"type": "message", "role": "assistant", "content": [{"type": "output_text", "text": answer}]}
    return {"input": items, "output": [said]}


def anthropic(calls, answer):
    messages = [{"role": "user", "content": "며칠 빌리나요?"}]
    for name, arguments, result in calls:
        use = {"type": "tool_use", "id": "c", "name": name, "input": arguments}
        returned = {"type": "tool_result", "tool_use_id": "c", "content": [{"type": "text", "text": as_text(result)}]}
        messages.append(
            {"role": "assistant", "content": [{"type": "text", "text": "가상조례법 제1조를 찾아봅니다."}, use]}
        )
        messages.append({"role": "user", "content": [returned]})
    return {"messages": [*messages, {"role": "assistant", "content": [{"type": "text", "text": answer}]}]}


def codes(trace, **options):
    return [finding.code.value for finding in audit(json.dumps(trace), **options).findings]


WHOLE_LAW = "법령명: 가상도서관법\n\n제3조의2(대출) 회원은 도서를 빌릴 수 있다.\n제4조(반납) 제9조에 따른다."
CASES = [
    ([SEARCH, READ], "가상도서관법 제3조의2 제1항에 따르면 14일입니다.", []),
    ([SEARCH], "14일입니다.", ["answered_unread"]),
    ([SEARCH], "14일입니다 [a1].", ["answered_unread", "cited_listed_only"]),
    ([SEARCH, READ], "14일입니다(대법원 2020다999901).", ["cited_listed_only"]),
    ([SEARCH, READ], "14일입니다(가상도서관법 제3조).", ["cited_never_read"]),
    ([SEARCH, READ], "연체료가 있습니다(가상도서관법 제9조).", ["cited_never_read"]),
    ([SEARCH, READ], "14일입니다. https://example.invalid/a", ["cited_never_read"]),
    (
        [SEARCH, ("get_document", {"id": "a1"}, "Error: the server did not answer in time")],
        "14일입니다.",
        ["answered_unread"],
    ),
    ([], "가상도서관법 제3조에 따르면 14일입니다.", ["answered_unread", "cited_never_read"]),
    ([("search", {}, [{"id": "a1", "text": BODY}])], "14일입니다 [a1].", []),
    ([("search", {}, [{"id": "a1", "snippet": BODY}])], "14일입니다.", ["answered_unread"]),
    ([("search", {}, {"query": "대출", "hits": []})], "찾지 못했습니다.", ["unchecked"]),
    ([("getLawText", {"mst": 7}, WHOLE_LAW)], "가상도서관법 제3조의2, 제4조를 보세요.", []),
    ([("getLawText", {"mst": 7}, WHOLE_LAW)], "가상도서관법 제9조를 보세요.", ["cited_never_read"]),
    ([("getLawText", {"mst": 7}, WHOLE_LAW)], "가상도서관법 시행령 제4조를 보세요.", ["cited_never_read"]),
    ([SEARCH, ("oracle", {"id": "a1"}, BODY)], "14일입니다.", ["unchecked"]),
    ([SEARCH, ("get_date", {}, "Today is a Monday in January.")], "14일입니다.", ["unchecked"]),
    ([("start", {}, {"hits": HITS})], "14일입니다.", ["answered_unread"]),
    ([("retrieve", {}, BODY * 6)], "14일입니다.", ["unchecked"]),
    ([("search", {}, "1. 대출 규정 (문서 7731)"), ("get_page", {"n": 7731}, BODY)], "14일입니다.", []),
    ([("search", {}, [{"url": "u", "encrypted_content": "x"}])], "14일입니다.", ["unchecked"]),
    ([("get_article", {"article": "3의2", "law": "가상도서관법"}, BODY)], "가상도서관법 제3조의2를 보세요.", []),
    *(
        ([SEARCH, ("get_document", {"id": "a1"}, failure)], "14일입니다.", ["answered_unread"])
        for failure in (
            "Failed to fetch the document from upstream.",
            "Document a1 was not found in the database.",
            "조문을 조회하는 데 실패했습니다. 잠시 후 다시 시도하세요.",
            {"success": False, "message": "Please try again in a minute."},
            {"status": "error", "message": "Please try again in a minute."},
            {"id": "a1", "title": "가상도서관법 제3조의2(대출)", "url": "https://example.invalid/a1", "text": ""},
        )
    ),
]


@pytest.mark.parametrize("record", [chat, responses, anthropic])
@pytest.mark.parametrize(("calls", "answer", "expected"), CASES)
def test_each_format_gives_the_same_findings(record, calls, answer, expected):
    assert codes(record(calls, answer)) == expected


def test_a_tool_can_be_declared():
    assert codes(chat([SEARCH, ("oracle", {"id": "a1"}, BODY)], "14일입니다."), roles={"oracle": Role.READ}) == []


def test_a_later_reading_does_not_excuse_an_earlier_answer():
    result = audit(json.dumps(chat([SEARCH], "14일입니다.") + chat([READ], "14일입니다 [a1].")))
    assert [(finding.answer, finding.code) for finding in result.findings] == [(1, "answered_unread")]


def test_json_lines_hold_messages_or_conversations():
    messages = chat([SEARCH], "14일입니다.")
    assert audit("\n".join(map(json.dumps, messages))).answers == 1
    assert [f.conversation for f in audit(f"{json.dumps({'messages': messages})}\n" * 2).findings] == [1, 2]


def test_a_record_with_no_answer_is_not_a_pass():
    assert audit(json.dumps(chat([SEARCH, READ], "")[:-1])).verdict == "review"


@pytest.mark.parametrize(("calls", "code"), [([SEARCH, READ], 0), ([SEARCH], 1)])
def test_the_exit_code_follows_the_verdict(tmp_path, cli, calls, code):
    path = tmp_path / "trace.json"
    path.write_text(json.dumps(chat(calls, "14일입니다."), ensure_ascii=False), encoding="cp949")
    exit_code, printed, _ = cli("audit", path)
    assert (exit_code, "답변 1건" in printed) == (code, True)


WORDS = st.sampled_from(
    ["role", "type", "content", "tool_calls", "function", "user", "assistant", "tool_use", "text", "id"]
)
JSON = st.recursive(WORDS | st.none() | st.integers(), lambda inner: st.lists(inner) | st.dictionaries(WORDS, inner))


@given(st.lists(st.fixed_dictionaries({"role": WORDS, "content": JSON, "tool_calls": JSON}), max_size=3) | JSON)
def test_any_json_gives_a_clear_error_or_no_pass(trace):
    try:
        verdict = audit(json.dumps(trace)).verdict
    except InputError:
        verdict = None
    assert verdict != "pass"


@pytest.mark.parametrize(
    ("prompt", "expected"),
    [
        (f"가상도서관법 제3조 {BODY}", ["unchecked"]),
        ("가상도서관법 제3조가 궁금합니다.", ["answered_unread", "cited_never_read"]),
    ],
)
def test_a_source_in_the_prompt_is_not_called_unread(prompt, expected):
    assert codes([{"role": "system", "content": prompt}, *chat([], "가상도서관법 제3조를 보세요.")]) == expected


def test_passing_on_what_finalize_returned_is_no_second_answer():
    printed = "14일입니다. https://example.invalid/a1"
    finalize = ("finalize", {"sentences": ["14일입니다."]}, {"answer": printed})
    assert codes(chat([SEARCH, READ, finalize], printed)) == []
    assert codes(chat([SEARCH, READ, finalize], f"{printed} 가상도서관법 제8조")) == ["cited_never_read"] * 2


def test_other_shapes_of_openai_record_are_read():
    *asked, said = chat([], "가상도서관법 제3조를 보세요.")
    call = {"name": "get_article", "arguments": json.dumps({"ref": "가상도서관법 제3조"})}
    older = [{"role": "assistant", "function_call": call}, {"role": "function", "content": BODY}]
    record = {"messages": asked + older, "choices": [{"message": said}]}
    result = audit(json.dumps([record, record]))
    assert (result.verdict, result.answers) == ("pass", 2)


def test_another_providers_format_is_named_and_not_audited():
    with pytest.raises(InputError, match="형식"):
        audit(json.dumps([{"role": "user", "parts": [{"text": "며칠?"}]}, {"role": "model", "parts": []}]))
