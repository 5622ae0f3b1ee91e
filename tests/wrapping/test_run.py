"""Every document here is invented (가상)."""

import asyncio
import json
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from wonjang import Wonjang
from wonjang.errors import InputError, RefusedError
from wonjang.evidence.sources import Passage, Source
from wonjang.wrapping.retrieved import split_passages
from wonjang.wrapping.run import AsyncGatedRun, GatedRun

REFUND = "Members may return a lamp within 30 days. However, bulbs cannot be returned."
SHIPPING = "Shipping to the islands costs 12 coins."
PAGES = {"refund": REFUND, "shipping": SHIPPING}


def search(query):
    return [{"id": name, "title": name.title(), "text": text} for name, text in PAGES.items()]


def having_read(**options):
    run = GatedRun(search, **options)
    run.search("lamp")
    for name, text in PAGES.items():
        run.read(name)
        assert run.attest(name, text, text)["kind"] == "settled"
    return run


def sentence(text, source="refund", quote=REFUND):
    return {"text": text, "sources": [source], "quote": quote}


def test_bodies_that_come_with_hits_are_held_back():
    reply = GatedRun(search).search("lamp")
    assert reply["owed"] == ["refund", "shipping"]
    assert "30 days" not in json.dumps(reply)


def test_an_early_answer_gets_a_mandate_that_names_real_tools():
    run = GatedRun(search)
    run.search("lamp")
    reply = run.finalize([sentence(REFUND)])
    assert (reply["kind"], run.answer) == ("mandate", None)
    assert set(reply["next_moves"]) <= {tool.__name__ for tool in run.tools}


def test_code_renders_the_citations():
    run = having_read()
    run.finalize([sentence("A lamp can be returned within 30 days."), sentence(SHIPPING, "shipping", SHIPPING)])
    unsettled = "A lamp can be returned within 30 days. [1] (확인 필요)"
    assert run.answer.text == f"{unsettled}\n{SHIPPING} [2]\n\n[1] Refund\n[2] Shipping"
    assert [said.supported for said in run.answer.sentences] == [False, True]


@pytest.mark.parametrize(
    "text",
    [
        "Members may return a lamp within 60 days.",
        "Members may return a lamp [handbook].",
        "Members may return a lamp, see https://example.invalid/lamps.",
    ],
)
def test_an_unsourced_figure_or_citation_gives_way_to_the_sources_words(text):
    run = having_read()
    run.finalize([sentence(text)])
    assert ([said.text for said in run.answer.sentences], run.answer.repaired) == ([REFUND], 1)


def test_half_a_passage_is_not_shown_as_supported():
    run = having_read()
    run.finalize([sentence("Members may return a lamp within 30 days.")])
    assert not run.answer.sentences[0].supported


@pytest.mark.parametrize(("opinion", "text"), [(True, "Members may return a lamp."), (False, REFUND)])
def test_the_callers_own_judge_settles_what_is_open(opinion, text):
    run = having_read(supports=lambda claim, passage: opinion)
    run.finalize([sentence("Members may return a lamp.")])
    assert (run.answer.sentences[0].text, run.answer.sentences[0].supported) == (text, True)


def test_a_blocked_draft_can_be_written_again():
    run = having_read()
    assert run.finalize([sentence("Pigs fly.", "E1", "Pigs fly.")])["cause"] == "unsupported"
    assert run.answer is None
    assert run.finalize([sentence(REFUND)])["kind"] == "answer"


def test_no_sentences_is_an_abstention():
    run = having_read()
    assert run.finalize([])["sentences"] == []


@pytest.mark.parametrize(
    "result",
    [
        {"id": 7, "content": REFUND},
        SimpleNamespace(id="7", text=REFUND, score=-3.5),
        {"_id": 7, "_score": 3, "_source": {"text": REFUND}},
        SimpleNamespace(id=7, score=float("nan"), payload={"text": REFUND}),
        [SimpleNamespace(id=None, page_content=REFUND, metadata={"source": "7"}), 0.2],
        (SimpleNamespace(id=None, page_content=REFUND, metadata={"id": 7, "title": "Lamps"}), 0.2),
    ],
)
def test_common_shapes_of_result_are_understood(result):
    run = GatedRun(lambda query: iter([result]))
    assert run.search("lamp")["owed"] == ["7"]
    assert run.read("7")["passages"] == [{"text": REFUND}]


def test_chunks_of_one_document_are_read_together():
    run = GatedRun(lambda query: [{"id": "a", "text": REFUND}, {"id": "a", "text": SHIPPING}])
    run.search("lamp")
    assert len(run.read("a")["passages"]) == 2


@pytest.mark.parametrize(
    ("scores", "options", "owed"),
    [([None] * 4, {"reads": 2}, ["0", "1"]), ([0.9, 0.4, 0.1], {"threshold": 0.5}, ["0"])],
)
def test_scores_or_else_rank_decide_what_is_owed(scores, options, owed):
    run = GatedRun(lambda query: [{"id": n, "score": score} for n, score in enumerate(scores)], **options)
    assert run.search("lamp")["owed"] == owed


@pytest.mark.parametrize("results", [None, "text", [7], [{"title": "no id"}], [{"id": 1, "score": "high"}]])
def test_a_retriever_of_the_wrong_shape_is_named(results):
    with pytest.raises(InputError, match="검색"):
        GatedRun(lambda query: results).search("lamp")


def test_an_id_that_no_search_returned_never_reaches_the_read_function():
    run = GatedRun(search, lambda id: pytest.fail("was called"))
    assert run.read("elsewhere")["cause"] == "unknown_id"


def test_a_source_with_a_caveat_cannot_be_cited():
    run = GatedRun(search, lambda id: Source(id, id, id, REFUND, (Passage(REFUND),), caveat="withdrawn"), reads=1)
    run.search("lamp")
    run.read("refund")
    run.attest("refund", REFUND, REFUND)
    assert run.finalize([sentence(REFUND)])["cause"] == "nothing_read"


@pytest.mark.parametrize(
    ("name", "arguments", "cause"),
    [
        ("delete", "{}", "unknown_tool"),
        ("search", "{", "bad_arguments"),
        ("finalize", {"sentences": [{}]}, "bad_arguments"),
    ],
)
def test_a_models_mistake_is_refused_and_not_raised(name, arguments, cause):
    assert GatedRun(search).call(name, arguments)["cause"] == cause


def test_async_functions_work_and_are_described_alike():
    async def find(query):
        return search(query)

    async def converse(run):
        await run.call("search", {"query": "lamp"})
        await run.read("refund")
        await run.call("attest", {"id": "refund", "requirement": REFUND, "quote": REFUND})
        return await run.call("finalize", {"sentences": [sentence(REFUND)]})

    run = AsyncGatedRun(find, PAGES.get, reads=1)
    assert asyncio.run(converse(run))["kind"] == "answer"
    assert run.schemas == GatedRun(search).schemas
    with pytest.raises(InputError, match="AsyncGatedRun"):
        GatedRun(find).search("lamp")


def test_parallel_calls_lose_no_move():
    run = GatedRun(lambda query: [{"id": n, "text": SHIPPING} for n in range(200)], reads=200)
    owed = run.search("all")["owed"]
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(run.read, owed))
    assert len(run.gate.ledger.entries) == 200


@given(st.text("ab 가다.,\n(“However", max_size=300) | st.just("x" * 2500))
def test_passages_hold_the_whole_text_in_order(text):
    assert "".join("".join(split_passages(text)).split()) == "".join(text.split())


def test_a_finished_run_is_held_approved_and_logged_with_no_corpus():
    office, run = Wonjang(), having_read()
    with pytest.raises(RefusedError):
        office.record("Can I return a lamp?", run)
    run.finalize([sentence(REFUND)])
    answer = office.record("Can I return a lamp?", run, model="mine")
    assert (answer.route, answer.state, answer.claims[0].refs) == ("human_required", "held", ("refund",))
    assert office.desk.approve(office.person, answer.decision_id, answer.hash).text == run.answer.text
    decided = office.desk.log.show(office.person, answer.decision_id)[0].event
    assert (decided.versions.model, decided.evidence) == ("mine", (run.gate.ledger.entries[0].sha256,))


@pytest.mark.parametrize(("text", "route"), [(REFUND, "auto"), ("Lamps can go back within 30 days.", "human_required")])
def test_at_low_risk_only_a_supported_answer_is_auto(text, route):
    run = having_read()
    run.finalize([sentence(text)])
    assert Wonjang().record("Can I return a lamp?", run, high_risk=False).route == route


@pytest.mark.parametrize("opinion", ["no", 0.02, [False]])
def test_only_a_plain_yes_from_the_callers_judge_is_support(opinion):
    run = having_read(supports=lambda claim, passage: opinion)
    with pytest.raises(InputError, match="supports"):
        run.finalize([sentence("Bulbs can be returned.")])
    assert run.answer is None


def test_the_read_function_gets_the_id_as_the_retriever_gave_it():
    run = GatedRun(lambda query: [{"id": 7}], {7: REFUND}.__getitem__)
    run.search("lamp")
    assert run.read("7")["passages"] == [{"text": REFUND}]


def test_bare_texts_are_named_by_their_content():
    run = GatedRun(lambda query: [REFUND, "A torn \ud800 page from a scan."])
    first, second = run.search("lamp")["owed"]
    assert run.search("again")["owed"] == [first, second]
    assert run.read(second)["passages"] == [{"text": "A torn ? page from a scan."}]


def test_no_chunk_from_a_later_search_is_lost_or_goes_unread():
    gift = "Gift cards are never refunded."
    run = GatedRun(lambda text: [{"id": "a", "text": text}])
    run.search(REFUND)
    run.search(SHIPPING)
    assert [passage["text"] for passage in run.read("a")["passages"]] == [REFUND, SHIPPING]
    run.attest("a", REFUND, REFUND)
    assert run.search(REFUND)["owed"] == []
    assert run.search(gift)["owed"] == ["a#2"]
    assert run.read("a#2")["passages"] == [{"text": gift}]


def test_the_shape_of_quotation_marks_and_dots_does_not_count():
    run = GatedRun(lambda query: [{"id": "a", "text": "회원의 ‘대출ㆍ반납’은 14일 안에 마쳐야 한다."}])
    run.search("대출")
    run.read("a")
    typed = "회원의 '대출·반납'은 14일 안에 마쳐야 한다."
    assert run.attest("a", typed, typed)["kind"] == "settled"


def test_a_passage_that_says_nothing_shows_no_reading():
    passages = (Passage("Reasons follow."), Passage(REFUND))
    run = GatedRun(search, lambda id: Source(id, id, id, f"Reasons follow. {REFUND}", passages))
    run.search("lamp")
    run.read("refund")
    assert run.attest("refund", "Reasons follow.", "Reasons follow.")["cause"] == "dry_read"


def test_a_reviewer_sees_the_whole_passage_under_a_paraphrase():
    run = having_read()
    run.finalize([sentence("Bulbs can be returned.", quote="return a lamp")])
    answer = Wonjang().record("Can I return a bulb?", run)
    assert "(확인 필요)" in answer.answer
    assert REFUND in answer.answer
    assert answer.model  # with none, it would be shown as the source's own words
