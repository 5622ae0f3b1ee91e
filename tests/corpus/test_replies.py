import json
from datetime import date

import pytest
from msgspec.structs import replace

from tests.corpus.invented import LIBRARY, LONGER_LOANS, amended, write
from tests.corpus.service import NO_RECORD, REJECTED, as_xml, law_reply
from wonjang import Wonjang
from wonjang.corpus.articles import parse_article
from wonjang.corpus.lawgokr.decisions import read_court_decision
from wonjang.corpus.lawgokr.replies import Node
from wonjang.corpus.readers.formats import read_file
from wonjang.errors import DocumentError
from wonjang.law.refs import Numbered, Pinpoint


def saved(reply):
    return json.dumps(reply, ensure_ascii=False).encode()


def status(text, as_of):
    (citation,) = Wonjang().check(text, as_of=as_of).citations
    return citation.status


@pytest.mark.parametrize(
    "encoded",
    [
        lambda reply: json.dumps(reply, indent=2).encode(),
        lambda reply: json.dumps(reply, ensure_ascii=False).encode("utf-8-sig"),
        lambda reply: as_xml(reply).encode(),
        lambda reply: f'<?xml version="1.0" encoding="UTF-8"?>\r\n{as_xml(reply)}'.encode("cp949"),
        lambda reply: as_xml(reply).encode("utf-16"),
    ],
)
def test_a_reply_reads_the_same_however_it_was_saved(encoded):
    reply = law_reply(LONGER_LOANS)
    assert read_file("reply", encoded(reply)) == read_file("reply", saved(reply)) is not None


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (saved(NO_RECORD), "오류 응답"),
        (as_xml(REJECTED).encode(), "오류 응답"),
        (saved(law_reply(LIBRARY))[:-30], "잘렸거나"),
        (saved({"PrecSearch": {"totalCnt": "0"}}), "목록"),
        (saved({"법령": ""}), "공포일자"),
        (saved({"법령": {**law_reply(replace(LIBRARY, articles={2: "한 조"}))["법령"], "부칙": ""}}), "일부만"),
    ],
)
def test_what_is_not_a_whole_text_is_refused(data, cause):
    with pytest.raises(DocumentError, match=cause):
        read_file("reply", data)


def with_stray_subitems(*items):
    reply = law_reply(LIBRARY)
    reply["법령"]["조문"]["조문단위"][1]["항"] = {
        "호": [{"호번호": f"{number}.", "호내용": f"{number}. {words}"} for number, words in enumerate(items, 1)],
        "목": [{"목번호": f"{letter}.", "목내용": [[f"{letter}. 책"]]} for letter in "가나가"],
    }
    return parse_article(read_file("reply", saved(reply)).articles[1][1].decode())


def test_subitems_beside_their_items_go_to_those_that_announce_them():
    article = with_stray_subitems("다음 각 목의 것", "신문", "다음 각 목의 것", "잡지")
    places = [str(clause.pinpoint) for clause in article.clauses if clause.pinpoint.subitem]
    assert (places, article.omissions) == (["제1호 가목", "제1호 나목", "제3호 가목"], ())


def test_subitems_of_unknown_parentage_are_given_to_none():
    article = with_stray_subitems("다음 각 목의 것", "신문")
    assert not any(clause.pinpoint.subitem for clause in article.clauses)
    assert Pinpoint(item=Numbered(2)) in [omission.pinpoint for omission in article.omissions]


def test_a_saved_reply_dates_neither_the_corpus_nor_days_long_after_it(tmp_path):
    Wonjang().library.add(write(tmp_path / "law", {"law.md": LIBRARY}))
    other = replace(LONGER_LOANS, name="가상공원법", law_id="990002")
    Wonjang().library.add(write(tmp_path / "api", {"park.json": saved(law_reply(other, other.effective))}))
    assert Wonjang().library.status().date == date(2020, 1, 2)
    days = ("2022-06-30", "2022-07-15", "2023-01-01")
    assert [status("가상공원법 제2조", day) for day in days] == ["unchecked", "verified", "review"]


def test_a_consolidated_text_yields_to_an_act_that_it_does_not_know(tmp_path):
    same_day = amended(LONGER_LOANS, {2: "대출 기간은 28일로 한다."}, 300, "2022-06-01", "2022-07-01")
    files = {"1.md": LIBRARY, "2.json": saved(law_reply(LONGER_LOANS, "2022-07-01")), "3.md": same_day}
    Wonjang().library.add(write(tmp_path / "law", files))
    assert "28일" in Wonjang().show("가상도서관법 제2조", as_of="2022-07-01").text


def test_the_services_staged_days_count_where_the_addendum_is_not_understood(tmp_path):
    reply = law_reply(LONGER_LOANS, about={"조문시행일자문자열": "20220701:제1조20230101:제2조"})
    Wonjang().library.add(write(tmp_path / "law", {"1.md": LIBRARY, "2.md": LONGER_LOANS, "2.json": saved(reply)}))
    assert [status("가상도서관법 제2조", day) for day in ("2022-08-01", "2023-01-01")] == ["review", "verified"]


def test_every_real_reply_is_read_or_refused_for_a_reason(replies):
    refused = set()
    for name, data in replies.items():
        try:
            record = read_file(name, data)
        except DocumentError:
            refused.add(name)
        else:
            assert record or not any(part in name for part in ("/law/", "/prec/", "admrul", "law_")), name
    assert {name for name in refused if "_search" not in name} == {
        "xml/error_law_not_found.xml",
        "xml/lawjosub_detail.xml",
        "xml/lsdelegated_detail.xml",
    }


def test_real_rows_give_a_court_and_a_number(replies):
    decisions = [read_court_decision(Node(row)) for row in json.loads(replies["json/prec_search_items_unwrapped.json"])]
    assert str(decisions[0].ref) == "대법원 2025두34568"
    assert all(len(each.numbers) == 1 and each.decided for each in decisions)


def test_real_notes_and_stages(tmp_path, replies):
    Wonjang().library.add(write(tmp_path / "api", {"민법.json": replies["json/law/001706.json"]}))
    notes = {
        place: " ".join(Wonjang().show(f"민법 {place}", as_of="2025-02-01").notes)
        for place in ("제815조 제2호", "제815조 제1호", "제764조", "제766조")
    }
    assert [
        "헌법불합치" in notes["제815조 제2호"],
        "89헌마160" in notes["제764조"],
        "2014헌바148" in notes["제766조"],
    ] == [True] * 3
    assert notes["제815조 제1호"] == ""
    assert status("민법 제1004조의2", "2026-01-01") == "unchecked"
