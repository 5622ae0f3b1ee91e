import json
import logging
import traceback
from datetime import timedelta

import pytest
from msgspec.structs import replace

from tests.corpus.invented import LIBRARY, LONGER_LOANS, amended, decision, enacted, repealed, write
from tests.corpus.service import BOT_CHECK, HANG_UP, KEY, NO_RECORD, NOTICE, REJECTED, STALL, as_xml, digits, law_reply
from wonjang import Wonjang
from wonjang.corpus.lawgokr.queries import last_words
from wonjang.errors import InputError, SetupError, SourceError
from wonjang.law.dates import today_in_korea
from wonjang.service import online

TODAY = today_in_korea()
PARK = enacted({1: "이 법은 공원의 이용을 정한다.", 2: "공원은 22시에 닫는다."}, name="가상공원법", law_id="990002")


def ago(days):
    return str(TODAY - timedelta(days=days))


@pytest.fixture
def office(tmp_path, service):
    """Holds 가상도서관법 as it was enacted, and nothing since."""
    office = Wonjang()
    office.library.add(write(tmp_path / "law", {"law.md": LIBRARY, "case.md": decision()}))
    service.publish(LIBRARY, change="제정")
    return office


def checked(office, text, as_of=None, online=True):
    (citation,) = office.check(text, as_of=as_of, online=online).citations
    return citation


def codes(citation):
    return {str(finding.code) for finding in citation.findings}


def test_a_law_is_found_by_its_exact_name_past_the_first_page_and_then_held(office, service):
    for number in range(120):
        service.publish(
            replace(PARK, name=f"가{number}가상공원법", law_id=str(991000 + number), articles={2: "다른 법"})
        )
    service.publish(PARK)
    assert checked(office, "「가상공원법」 제2조", online=False).status == "unchecked"
    assert service.requests == []
    citation = checked(office, "「가상공원법」 제2조")
    assert (citation.status, citation.source.text) == ("verified", "공원은 22시에 닫는다.")
    service.requests.clear()
    assert checked(Wonjang(), "가상공원법 제2조").status == "verified"
    assert checked(Wonjang(), "가상공원법 제9조").status == "fault"
    assert service.requests == []


def test_a_fetch_leaves_the_corpus_date_and_files_alone_until_the_next_import(office, service):
    service.publish(LONGER_LOANS)
    before = office.corpus
    report = office.check("가상도서관법 제2조", online=True)
    assert "21일" in report.citations[0].source.text
    assert (report.verdict, report.corpus_date) == ("review", before.date)
    assert (before.folder / "corpus.sqlite").samefile(office.corpus.folder / "corpus.sqlite")
    assert office.search("대출 기간")
    supplemented = office.corpus.status
    office.library.reindex()
    assert office.refresh()
    assert not (office.corpus.folder / "supplement.sqlite").exists()
    assert office.corpus.status == supplemented
    assert "21일" in office.show("가상도서관법 제2조").text


def test_each_day_gets_the_stage_that_was_in_force_and_no_other_day_borrows_it(office, service):
    last = amended(PARK, {2: "공원은 23시에 닫는다.", "2의2": "개를 데려올 수 있다."}, 200, "2022-01-04", "2022-07-01")
    service.publish(PARK)
    service.publish(
        last, {"2022-07-01": replace(last, articles=PARK.articles | {2: last.articles[2]}), "2023-01-01": last}
    )
    assert "23시" in checked(office, "「가상공원법」 제2조", "2022-08-15").source.text
    assert [query["efYd"] for query in service.requests if "efYd" in query] == ["20220701"]
    assert "없습니다" in checked(office, "가상공원법 제2조의2", "2022-12-31").findings[0].message
    for day in ("2022-06-30", "2023-01-01"):
        assert codes(checked(office, "가상공원법 제2조의2", day, online=False)) == {"version_not_held"}
    assert checked(office, "가상공원법 제2조의2", "2023-01-01").status == "verified"
    assert "22시" in checked(office, "가상공원법 제2조", "2022-06-30").source.text


def test_an_old_version_is_fetched_and_not_taken_for_later_ones(office, service):
    second = amended(PARK, {2: "공원은 23시에 닫는다."}, 200, "2021-01-05", "2021-02-01")
    rewritten = enacted({2: "공원은 닫지 않는다."}, 300, "2023-01-03", "2023-02-01", name=PARK.name, law_id=PARK.law_id)
    for text in (PARK, second, rewritten):
        service.publish(text)
    citation = checked(office, "구 「가상공원법」(2021. 1. 5. 법률 제200호로 개정되기 전의 것) 제2조")
    assert (citation.status, "22시" in citation.source.text) == ("verified", True)
    assert codes(checked(office, "가상공원법 제2조", "2022-01-01", online=False)) == {"version_not_held"}


def test_a_repealed_a_renamed_and_a_shortened_name(office, service):
    service.publish(PARK)
    service.publish(repealed(PARK, 400, "2023-01-01"), change="폐지")
    lake = enacted({1: "호수를 둔다.", 2: "낚시를 금한다."}, name="가상호수법", law_id="990003")
    service.publish(lake)
    service.publish(amended(lake, {}, 200, "2022-01-04", "2022-07-01", name="가상 호수와 늪에 관한 법률"))
    service.publish(
        enacted({1: "목적", 2: "산"}, name="가상 산의 보전에 관한 법률", law_id="990004"), short="가상산보전법"
    )
    assert "law_repealed" in codes(checked(office, "「가상공원법」 제2조"))
    assert checked(office, "가상공원법 제2조", "2022-01-01").status == "verified"
    assert codes(checked(office, "「가상호수법」 제2조")) == {"law_renamed"}
    assert checked(office, "「가상산보전법」 제2조").ref == "가상 산의 보전에 관한 법률 제2조"


def test_a_case_must_match_in_full_and_by_court(office, service):
    service.decide(11, "2021다9000201")
    service.decide(12, "2020가단900030", court="부산지방법원")
    service.decide(13, "2021다900040", holding=None)
    for text in ("대법원 2021다900020 판결", "서울중앙지방법원 2020가단900030 판결"):
        citation = checked(office, text)
        assert (citation.status, codes(citation)) == ("unchecked", {"decision_not_held", "not_at_source"})
    assert checked(office, "대법원 2022. 5. 19. 선고 2021다9000201 판결").status == "verified"
    assert "date_mismatch" in codes(checked(office, "대법원 2022. 5. 20. 선고 2021다9000201 판결"))
    assert checked(office, "대법원 2022. 5. 19. 선고 2021다900040 판결").status == "verified"
    assert checked(office, "연체료는 도서관이 낸다(대법원 2021다900040 판결).").status != "verified"
    assert len(list(office.corpus.decisions())) == 3


def test_notes_and_annexes_come_with_a_law(office, service):
    note = "[단순위헌, 2021헌바900, 2022.3.31 가상공원법(2020.1.2 법률 제100호로 제정된 것) 제2조는 헌법에 위반된다.]"
    annex = {"별표구분": "별표", "별표번호": "0001", "별표제목": "입장료", "별표내용": "어른 1,000원"}
    service.publish(PARK, notes={2: f"[전문개정 2020.1.2]\n{note}"}, 별표={"별표단위": annex})
    struck = checked(office, "「가상공원법」 제2조")
    assert (struck.status, "2021헌바900" in struck.findings[0].message) == ("review", True)
    table = checked(office, "가상공원법 별표 1")
    assert (table.status, table.source.text) == ("review", "어른 1,000원")


def test_an_administrative_rule_is_trusted_only_while_it_is_recent(office, service):
    about = {"행정규칙ID": "9", "행정규칙명": "가상 공원 관리지침", "행정규칙종류": "훈령"}
    for serial, times, day, hour in (("1", "2", "20200101", 9), ("2", "1", "20220101", 8)):
        row = about | {"행정규칙일련번호": serial, "발령일자": day, "시행일자": day, "발령번호": serial, "nw": times}
        service.rows["admrul"].append(row)
        body = ["제1조(목적) 공원을 관리한다.", f"제2조(개방) ① {hour}시에 연다. ② 다음 날은 쉰다. 1. 설날 2. 추석"]
        service.records["admrul", serial] = {"AdmRulService": {"행정규칙기본정보": row, "조문내용": body}}
    cited = "「가상 공원 관리지침」 제2조"
    assert checked(office, f"{cited} 제2항 제2호").status == "verified"
    assert "8시" in checked(office, cited).source.text
    assert "9시" in checked(office, cited, "2021-01-01").source.text
    assert codes(checked(office, cited, ago(-60), online=False)) == {"version_doubtful"}


FAILURES = {
    "rejected": (REJECTED, "인증키", 1),
    "bot check": (BOT_CHECK, "자동 접속", 1),
    "403": ((403, b""), "403", 1),
    "notice": (NOTICE, "안내 화면", 3),
    "empty": ((200, b""), "빈 응답", 3),
    "braces": (b"{}", "읽을 수 없습니다", 3),
    "cut": ("<LawSearch><totalCnt>1</totalCnt><law><법령명한글>가".encode(), "깨져", 3),
    "other root": ({"PrecSearch": {"totalCnt": "0"}}, "다른 응답", 3),
    "no count": ({"LawSearch": {"resultCode": "99"}}, "다른 응답", 3),
    "short list": ({"LawSearch": {"totalCnt": "5"}}, "끊겼", 1),
    "no record": (NO_RECORD, "끊겼", 1),
    "404": ((404, b""), "404", 3),
    "429": ((429, b"", ("Retry-After", "9999")), "429", 3),
    "500": ((500, b"error"), "500", 3),
    "redirect": ((302, b"", ("Location", "/elsewhere")), "302", 3),
    "reset": (HANG_UP, "끊겼", 3),
}


@pytest.mark.parametrize(("reply", "cause", "attempts"), FAILURES.values(), ids=FAILURES)
def test_a_failure_is_unchecked_with_its_cause_and_is_not_kept(office, service, caplog, reply, cause, attempts):
    caplog.set_level(logging.DEBUG)
    service.publish(PARK)
    service.failing, held = lambda _: reply, office.corpus.folder
    citation = checked(office, "「가상공원법」 제2조")
    assert (citation.status, str(citation.findings[-1].code)) == ("unchecked", "source_unavailable")
    assert cause in citation.findings[-1].message
    assert (len(service.requests), office.corpus.folder) == (attempts, held)
    assert max(service.waits) <= 30
    with pytest.raises(SourceError) as error:
        Wonjang().library.sync(only="api")
    assert KEY not in repr(citation) + caplog.text + "".join(traceback.format_exception(error.value))
    service.failing = lambda _: None
    assert checked(Wonjang(), "「가상공원법」 제2조").status == "verified"


def test_a_silent_service_times_out(office, service, monkeypatch):
    monkeypatch.setenv("WONJANG_LAW_TIMEOUT", "0.05")
    service.failing = lambda _: STALL
    assert "초 안에" in checked(Wonjang(), "「가상공원법」 제2조").findings[-1].message


def test_a_passing_failure_is_retried_in_the_other_format(office, service):
    service.publish(PARK)
    service.failing = lambda query: query["type"] == "XML" and NOTICE
    assert checked(office, "「가상공원법」 제2조").status == "verified"


@pytest.mark.parametrize(("reply", "requests"), [(BOT_CHECK, 1), (NOTICE, 6)])
def test_a_block_or_an_outage_stops_the_asking(office, service, reply, requests):
    service.failing = lambda _: reply
    report = office.check(", ".join(f"대법원 2021다9001{n}0 판결" for n in range(9)), online=True)
    assert all("source_unavailable" in codes(citation) for citation in report.citations)
    assert len(service.requests) == requests


def test_requests_are_paced(office, service, monkeypatch):
    monkeypatch.setenv("WONJANG_LAW_INTERVAL", "50")
    service.publish(PARK)
    checked(Wonjang(), "「가상공원법」 제2조")
    assert [round(wait / 50) for wait in service.waits] == [0, 1, 2]


def test_a_held_text_that_could_not_be_confirmed_is_not_verified(office, service):
    service.publish(LONGER_LOANS)
    service.failing = lambda query: "efYd" in query and law_reply(LIBRARY, LIBRARY.effective)
    citation = checked(office, "가상도서관법 제2조")
    assert (citation.status, "다른 본문" in citation.findings[-1].message) == ("unchecked", True)


def test_past_the_limit_the_rest_are_unchecked(office, service, monkeypatch):
    monkeypatch.setattr(online, "MOST_WANTS", 1)
    report = office.check("대법원 2021다900110 판결, 대법원 2021다900120 판결", online=True)
    assert ["source_unavailable" in codes(each) for each in report.citations] == [False, True]


def test_only_identifiers_are_sent(office, service):
    text = (
        "의뢰인 홍길동은 비밀계약에 관하여 가상공원법 제2조, 대법원 2021다900110 판결, 법제처 20-0999 해석례를 들었다. "
        "한빛상사 취업규칙 제3조와 한빛상사 인사규정 제4조, 「한빛상사 보안지침」 제1조도 있다. 홍길동 가상호수법 제1조. 한빛 비밀유지계약서 제5조."
    )
    office.check(text, online=True)
    office.ask(text, online=True)
    sent = {value for query in service.requests for value in query.values() if not value.isascii()}
    assert {"가상공원법", "2021다900110"} <= sent <= {"가상공원법", "가상호수법", "보안지침", "2021다900110"}


@pytest.mark.parametrize(
    ("name", "sent"),
    [
        ("홍길동 가상호수법 시행령", "가상호수법 시행령"),
        ("홍길동 가상 산의 보전 등에 관한 법률", "보전 등에 관한 법률"),
        ("한빛상사 임직원 제재에 관한 규정", "제재에 관한 규정"),
        ("한빛상사 지침", "지침"),
    ],
)
def test_of_an_unknown_name_only_the_end_is_sent(name, sent):
    assert last_words(name) == sent


def test_an_answer_quotes_what_was_fetched_or_says_why_it_could_not(office, service):
    service.publish(PARK)
    service.publish(LONGER_LOANS)
    service.failing = lambda _: NOTICE
    answer = office.ask("가상도서관법 제2조", online=True)
    assert answer.route == "human_required"
    assert any("안내 화면" in line for line in answer.unverified)
    service.failing = lambda _: None
    assert "21일" in Wonjang().ask("도서관 대출 기간은 며칠인가요?", online=True).answer
    assert "22시" in Wonjang().ask("「가상공원법」 제2조", online=True).answer


def test_the_command_line(office, service, tmp_path, cli):
    service.publish(PARK)
    (tmp_path / "brief.txt").write_text("「가상공원법」 제2조", encoding="utf-8")
    _, printed, _ = cli("check", "--online", "--json", tmp_path / "brief.txt")
    assert json.loads(printed)["citations"][0]["status"] == "verified"


def test_without_a_key_or_with_the_sample_nothing_is_sent(office, service, monkeypatch):
    with pytest.raises(InputError, match="가상 자료"):
        Wonjang(sample=True).check("「가상공원법」 제2조", online=True)
    monkeypatch.setenv("WONJANG_LAW_URL", service.url.replace("http", "ftp"))
    with pytest.raises(SetupError, match="https"):
        Wonjang().check("「가상공원법」 제2조", online=True)
    monkeypatch.delenv("WONJANG_LAW_KEY")
    with pytest.raises(SetupError, match="WONJANG_LAW_KEY"):
        Wonjang().check("「가상공원법」 제2조", online=True)
    assert service.requests == []


@pytest.fixture
def recent(service):
    """An amendment of which one article waits, a new law with a short name, and a decision of each kind."""
    waits = f"다만, 제3조의 개정규정은 {TODAY.year + 2}년 1월 1일부터 시행한다."
    act = amended(LIBRARY, {2: "대출 기간은 21일로 한다.", 3: "전자책도 빌려준다."}, 200, ago(20), ago(10), waits)
    service.publish(act, {ago(10): replace(act, articles=LONGER_LOANS.articles), f"{TODAY.year + 2}-01-01": act})
    service.publish(enacted(PARK.articles, 300, ago(5), ago(5), name="가상 공원에 관한 법률", law_id="990002"))
    service.rows["lsAbrv"] = [{"법령약칭명": "가상공원법", "법령명한글": "가상 공원에 관한 법률"}]
    service.decide(21, "2021다900210", digits(ago(3)), holding="전자책의 연체료는 받지 못한다.")
    service.rows["detc"].append({"헌재결정례일련번호": "5", "사건번호": "2021헌바900", "종국일자": digits(ago(3))})
    return act


def test_sync_brings_the_corpus_up_to_today(office, service, recent):
    imported = office.library.sync(only="api")
    assert (imported.versions, imported.decisions, imported.skipped) == (3, 2, ())
    office.refresh()
    assert office.corpus.date == TODAY
    assert office.check("가상공원법 제2조, 가상도서관법 제2조").verdict == "pass"
    assert "21일" in office.show("가상도서관법 제2조").text
    assert codes(checked(office, "가상도서관법 제3조", online=False)) == {"not_yet_in_force"}
    assert checked(office, "가상도서관법 제3조", f"{TODAY.year + 2}-01-01", online=False).status == "verified"
    assert "대법원 2021다900210" in [str(hit.ref) for hit in office.search("전자책 연체료")]
    service.requests.clear()
    again = office.library.sync(only="api")
    assert (again.versions, again.decisions, office.library.status()) == (0, 0, office.corpus.status)
    assert not any("MST" in query or "ID" in query for query in service.requests)


def test_a_sync_that_missed_an_act_is_dated_before_it_and_is_finished_by_the_next(office, service, recent, cli):
    service.failing = lambda query: query.get("MST") == "990002300" and (500, b"")
    code, _, errors = cli("corpus", "sync", "--only", "api")
    assert (code, "제300호" in errors) == (2, True)
    assert str(office.library.status().date) == ago(6)
    service.failing = lambda _: None
    assert office.library.sync(only="api").versions == 1
    assert office.library.status().date == TODAY


def test_records_that_always_fail_do_not_stop_a_sync(office, service, recent):
    service.failing = lambda query: query.get("MST") == "990001200" and (500, b"")
    imported = office.library.sync(only="api")
    assert (imported.versions, imported.decisions, len(imported.skipped)) == (1, 2, 2)


def test_a_sync_stops_at_a_bot_check(office, service, recent):
    service.failing = lambda query: "MST" in query and BOT_CHECK
    imported = office.library.sync(only="api")
    assert "자동 접속" in imported.skipped[0].reason
    assert len(service.requests) == 2
    assert str(office.library.status().date) == ago(21)


def test_sync_with_no_corpus_fetches_every_law(service, recent):
    service.publish(enacted({1: "호수를 둔다.", 2: "낚시를 금한다."}, name="가상호수법", law_id="990003"))
    assert Wonjang().library.sync(only="api").skipped == ()
    assert Wonjang().check("가상호수법 제2조, 가상도서관법 제2조").verdict == "pass"


def test_real_replies(office, service, replies):
    service.lists |= {target: replies[f"xml/{target}_search.xml"] for target in ("expc", "detc", "admrul")}
    for target, total in (("detc", b"123"), ("expc", b"5"), ("admrul", b"55")):  # each is one page of a longer list
        service.lists[target] = service.lists[target].replace(b"<totalCnt>" + total, b"<totalCnt>3")
    service.lists["law"] = service.lists["eflaw"] = replies["xml/eflaw_search.xml"].replace(
        b"<totalCnt>260", b"<totalCnt>5"
    )
    current = {"법령ID": "001586", "법령명한글": "국세기본법", "법령일련번호": "288571", "공포번호": "21860"}
    row = as_xml({"law": current | {"공포일자": "20260811", "시행일자": "20260811"}})
    service.lists["eflaw"] = service.lists["eflaw"].replace(b"</LawSearch>", f"{row}</LawSearch>".encode())
    service.records["eflaw", "288571", "20260811"] = replies["xml/eflaw_detail.xml"]
    for target, serial in (("detc", "45854"), ("expc", "328843"), ("admrul", "2100000271542"), ("prec", "622257")):
        service.records[target, serial] = replies[f"xml/{target}_detail.xml"]
    service.decide(622257, "2025두30615", holding=None)
    report = office.check(
        "「국세기본법」 제2조 제1호 가목, 헌법재판소 2015. 4. 30. 선고 2011헌바177 결정, 대법원 2026. 5. 20. 선고 2025두30615 판결, "
        "「국세상담센터 기본운영규정」(국세청훈령 제9호) 제3조 제2항, 법제처 20-0359 해석례",
        as_of="2026-08-20",
        support=False,
        online=True,
    )
    assert [(each.status, codes(each)) for each in report.citations] == [
        *[("verified", set())] * 4,
        ("review", {"text_not_compared"}),
    ]
