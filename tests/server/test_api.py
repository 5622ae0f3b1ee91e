import io
import json

import docx
import msgspec
import pytest

from tests.server.running import AS_OF, BRIEF, QUESTION, WRONG, ask, events, running, word_file
from wonjang.checking.checker import Checker
from wonjang.service.office import Wonjang
from wonjang.substrate.exports import verify_export

STREAM = {"Accept": "text/event-stream"}


def upload(client, path, data, name="서면.txt", **options):
    return client.post(f"/api/files/{path}", files={"file": (name, data)}, data={"as_of": AS_OF}, **options)


def test_a_check_is_the_same_as_in_python(site, lawyer):
    expected = json.loads(msgspec.json.encode(site.office.check(BRIEF, as_of=AS_OF)))
    assert lawyer.post("/api/check", json={"text": BRIEF, "as_of": AS_OF}).json() == expected
    assert upload(lawyer, "check", BRIEF.encode("cp949")).json() == expected | {"text": BRIEF}


def test_a_long_text_is_checked_outside_the_server_with_the_same_result(site, lawyer, monkeypatch):
    text = BRIEF + "\n사실관계는 다음과 같다." * 1000
    expected = json.loads(msgspec.json.encode(site.office.check(text, as_of=AS_OF, support=False)))
    monkeypatch.delattr(Checker, "check")
    assert lawyer.post("/api/check", json={"text": text, "as_of": AS_OF, "support": False}).json() == expected


def test_a_wrong_method_is_told_the_right_ones(lawyer):
    assert lawyer.put("/api/policy").headers["allow"] == "GET, PATCH"


def test_a_marked_document_keeps_every_character_and_marks_what_differs(lawyer):
    text = f"😀 {BRIEF}"
    marked = upload(lawyer, "marked", text.encode()).json()
    fault = marked["cards"][0]

    assert "".join(piece["text"] for piece in marked["pieces"]) == text
    assert [piece["text"] for piece in marked["pieces"] if piece.get("card") == fault["number"]] == [fault["written"]]
    assert [card["status"] for card in marked["cards"]] == ["fault", "unchecked", "verified"]
    differing = [[part["text"] for part in fault[side] if part["differs"]] for side in ("ours", "theirs")]
    assert differing == [["60일"], ["30일"]]


def test_a_word_file_comes_back_with_comments_or_repairs(lawyer):
    commented, repaired = (upload(lawyer, path, word_file(BRIEF)) for path in ("comments", "repairs"))
    assert any("30일" in comment.text for comment in docx.Document(io.BytesIO(commented.content)).comments)
    assert "30일 이내" in upload(lawyer, "text", repaired.content).json()["text"]


def test_markup_in_a_file_and_its_name_is_text_in_the_report_and_stays_out_of_headers(lawyer):
    markup = "<script>alert(1)"
    reply = upload(lawyer, "report", f"{WRONG} {markup}".encode(), f'{markup}"; x=.txt')
    assert "<script" not in reply.text
    assert reply.text.count("&lt;script&gt;") >= 2
    assert reply.headers["content-disposition"] == 'attachment; filename="report.html"'


@pytest.mark.parametrize(
    ("path", "sent", "cause"),
    [
        ("check", {"content": b"{"}, "JSON"),
        ("check", {"content": '{"text": "민법"}'.encode("cp949")}, "UTF-8"),
        ("check", {"content": b'{"text": "\\ud800"}'}, "JSON"),
        ("runs/x/finalize", {"content": b'{"x":' + b"[" * 100_000}, "JSON"),
        ("check", {"json": {"text": "가", "asof": "2020-01-01"}}, "asof"),
        ("check", {"json": {"text": "가", "as_of": "2020-02-30"}}, "기준일"),
        ("check", {"json": {"text": "가" * 20_000, "as_of": "어제"}}, "기준일"),
        ("files/text", {"files": {"file": b"text"}, "data": {"as_of": "어제"}}, "기준일"),
        ("ask", {"json": {"question": " "}}, "비어"),
        ("ask", {"json": {"question": QUESTION, "model": "openai:any"}}, "model"),
        ("ask", {"json": {"question": QUESTION, "deep": True}}, "모델"),
        ("files/check", {"json": {}}, "multipart"),
        ("files/check", {"files": {"file": ("빈 것.txt", b"")}}, "빈 것.txt"),
        ("files/check", {"files": {"file": ("깨진.pdf", b"%PDF-1.7 nothing")}}, "깨진.pdf"),
        ("files/comments", {"files": {"file": ("글.txt", BRIEF.encode())}}, "DOCX"),
    ],
)
def test_bad_input_is_refused_with_its_cause(lawyer, path, sent, cause):
    reply = lawyer.post(f"/api/{path}", **sent)
    assert (reply.status_code, cause in reply.json()["error"]) == (422, True), reply.text


def test_progress_comes_before_the_result(lawyer):
    reply = lawyer.post("/api/ask", json={"question": QUESTION}, headers=STREAM)
    *stages, (last, answer) = events(reply)
    assert {name for name, _ in stages} == {"progress"}
    assert last == "result"
    assert lawyer.get(f"/api/proposals/{answer['decision_id']}").json()["hash"] == answer["hash"]


def test_a_stream_ends_with_its_error(lawyer):
    *_, (last, problem) = events(upload(lawyer, "marked", b"", headers=STREAM))
    assert (last, problem["code"], problem["status"]) == ("error", "document", 422)


def test_an_unforeseen_error_shows_nothing_of_itself(lawyer, monkeypatch):
    def fail(*_, **__):
        raise RuntimeError("의뢰인의 비밀")

    monkeypatch.setattr(Wonjang, "check", fail)
    for headers in ({}, STREAM):
        reply = lawyer.post("/api/check", json={"text": "가"}, headers=headers | {"Connection": "close"})
        assert '"internal"' in reply.text
        assert "비밀" not in reply.text


def test_a_retry_with_the_same_key_files_one_decision(lawyer):
    key = {"Idempotency-Key": "once"}
    first, second = (lawyer.post("/api/ask", json={"question": QUESTION}, headers=key).json() for _ in range(2))
    assert first["decision_id"] == second["decision_id"]
    assert lawyer.post("/api/ask", json={"question": "해고 예고는 언제 하나요?"}, headers=key).status_code == 409


def test_an_approval_is_bound_to_its_hash_and_used_once(site, lawyer, tmp_path):
    answer, auditor = ask(lawyer), site.as_("가상 감사", "auditor")
    path = f"/api/proposals/{answer['decision_id']}/approve"

    assert lawyer.post(path, json={"hash": "0" * 64}).status_code == 409
    assert [lawyer.post(path, json={"hash": answer["hash"]}).json()["state"] for _ in range(2)] == ["applied"] * 2
    assert site.as_("가상 대표", "reviewer").post(path, json={"hash": answer["hash"]}).status_code == 409
    records = auditor.get("/api/log", params={"decision_id": answer["decision_id"]}).json()["records"]
    assert [record["event"]["kind"] for record in records] == ["decided", "approved", "applied"]
    (export := tmp_path / "log.jsonl").write_bytes(auditor.get("/api/log/export").content)
    assert verify_export(export, (), auditor.get("/api/log/checkpoint").json()["public_key"]).whole


def test_withheld_text_reaches_its_asker_by_no_route_until_another_approves(home):
    with running(home) as site:
        site.as_("가상 관리자", "admin").patch("/api/policy", json={"second_person": True, "withhold": True})
        junior, senior = (site.as_(name, "asker", "reviewer") for name in ("가상 신입", "가상 대표"))
        streamed = junior.post("/api/memo", json={"question": QUESTION, "as_of": AS_OF}, headers=STREAM)
        *_, (_, memo) = events(streamed)
        path, ruling = f"/api/proposals/{memo['decision_id']}", {"hash": memo["hash"]}
        refused = [
            junior.get(f"{path}/docx"),
            junior.post(f"{path}/approve", json=ruling),
            junior.post(f"{path}/edit", json=ruling | {"text": "가"}),
        ]

        assert [reply.status_code for reply in refused] == [409, 403, 403]
        for reply in (streamed, junior.get(path), junior.get("/api/proposals"), *refused):
            assert "30일" not in reply.text
        assert "30일" in senior.post(f"{path}/approve", json=ruling).json()["text"]
        assert "30일" in junior.get(path).json()["text"]
