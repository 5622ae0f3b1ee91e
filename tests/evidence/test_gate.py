import hashlib

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.evidence.shelf import SHELF, having_read, hits, searched, source
from wonjang.evidence.gate import Gate, GatePolicy
from wonjang.evidence.ledger import Bit, Claim
from wonjang.evidence.moves import Cause, Move, Phase
from wonjang.evidence.sources import Hit

LOAN = SHELF["대출"].passages[0].text


def test_an_early_finalize_gets_a_mandate_that_names_what_is_unread():
    gate, _ = searched("대출", "열람").read(SHELF["대출"])
    gate, mandate = gate.finalize()
    assert (mandate.cause, [hit.id for hit in mandate.unread]) == (Cause.UNREAD, ["열람"])
    assert "exclude" in mandate.next_moves
    assert gate.phase is Phase.GATHERING


def test_only_the_top_hits_over_the_threshold_get_a_bit():
    listed = [Hit("a", "", 0.9), Hit("b", "", 0.2), Hit("c", "", 0.8), Hit("d", "", 0.7)]
    _, results = Gate(GatePolicy(reads=3, threshold=0.5)).search("q", listed)
    assert results.owed == ("a", "c")


def test_an_entry_records_its_hash_and_the_call_that_produced_it():
    (entry,) = having_read("대출").ledger.entries
    assert entry.sha256 == hashlib.sha256(SHELF["대출"].text.encode()).hexdigest()
    assert (entry.id, entry.call.step, entry.call.tool, entry.call.query) == ("E1", 1, "read", "도서 대출")


@pytest.mark.parametrize(
    ("requirement", "quote"),
    [
        ("회원은 13일 동안 빌린다", "도서를"),
        ("회원은 13일 동안 빌린다", "회원은 도서를 13일 동안 빌릴 수 있다."),  # without its 단서
        ("회원은 13일 동안 빌린다", LOAN.replace("13", "14")),
        ("회원은 13일 동안 빌린다", ""),
        ("대출 안내", LOAN),
        ("잘 읽었고 이해했습니다", LOAN),
    ],
)
def test_a_call_is_not_a_reading(requirement, quote):
    gate, _ = searched("대출").open(SHELF["대출"])
    gate, refusal = gate.attest("대출", requirement, quote)
    assert refusal.cause is Cause.DRY_READ
    assert not gate.ledger.active


def test_a_quote_that_any_result_list_showed_proves_nothing():
    gate, _ = searched("대출").search("빌리기", [Hit("대출", "대출 안내", note=LOAN)])
    gate, _ = gate.open(SHELF["대출"])
    assert gate.attest("대출", "참고도서는 빌릴 수 없음", LOAN)[1].cause is Cause.DRY_READ


def test_an_attested_reading_opens_the_gate_whatever_the_spacing():
    gate, _ = searched("대출").open(SHELF["대출"])
    gate, refusal = gate.attest("대출", "회원은 13일 동안 빌린다", LOAN.replace(" ", "\n"))
    assert refusal is None
    assert gate.finalize()[0].phase is Phase.ANSWERED


def test_a_body_that_was_never_sent_cannot_be_attested():
    assert searched("대출").attest("대출", "회원은 13일 동안 빌린다", LOAN)[1].cause is Cause.OUT_OF_ORDER


def test_a_requery_trades_bits_and_a_hit_found_again_gets_its_bit_back():
    gate, results = searched("대출", "열람").requery("복사", hits("복사", "열람"))
    assert set(results.owed) == {"복사", "열람"}
    assert gate.found["대출"].bit is Bit.RELEASED


def test_a_requery_that_brings_no_bits_releases_none():
    assert searched("대출").requery("ㅁㄴㅇㄹ", [])[1].owed == ("대출",)


def test_the_same_query_respelt_is_no_requery():
    assert searched("대출").requery("도서대출?", hits("복사"))[1].cause is Cause.SAME_QUERY


def test_a_run_that_excluded_everything_may_abstain_but_never_answer():
    assert searched("대출").exclude("대출", " ")[1].cause is Cause.NO_REASON
    gate, _ = searched("대출").exclude("대출", "질문과 관련이 없다")
    assert gate.finalize()[1].cause is Cause.NOTHING_READ
    assert gate.abstain()[0].phase is Phase.ABSTAINED


def test_abstaining_also_waits_for_the_bits():
    assert searched("대출").abstain()[1].cause is Cause.UNREAD


def test_a_source_that_no_longer_stands_is_on_record_but_supports_nothing():
    gate = having_read("옛규정")
    assert len(gate.ledger.entries) == 1
    assert gate.ledger.cited(Claim("…", ("E1",), SHELF["옛규정"].text)) == ()
    assert gate.finalize()[1].cause is Cause.NOTHING_READ


def test_low_risk_answers_first_and_settles_the_rest_afterwards():
    gate, _ = searched("대출", "열람", blocking=False).read(SHELF["대출"])
    gate, _ = gate.finalize()
    assert gate.phase is Phase.PROVISIONAL
    assert gate.finalize()[1].cause is Cause.UNREAD
    assert gate.read(SHELF["열람"])[0].finalize()[0].phase is Phase.ANSWERED


def test_a_long_body_arrives_in_whole_passages_and_only_those_can_be_cited():
    long = source("긴글", "열람실은 조용히 쓴다. " * 5, "도서 대출은 창구에서 한다.")
    gate, _ = Gate(GatePolicy(read_tokens=20)).search("도서 대출", [Hit("긴글", "")])
    gate, body = gate.read(long)
    assert (body.passages, body.withheld) == (long.passages[1:], 1)
    assert gate.ledger.entries[0].passage_with("열람실은 조용히 쓴다.") is None
    assert gate.read(long)[1].passages == long.passages[:1]


names = st.sampled_from(sorted(SHELF))
result_lists = st.lists(names, unique=True).map(lambda found: hits(*found))
passages = st.sampled_from([passage.text for held in SHELF.values() for passage in held.passages])
moves = st.one_of(
    st.tuples(st.sampled_from(["search", "requery"]), st.sampled_from("가나다"), result_lists),
    st.tuples(st.sampled_from(["open", "read"]), names.map(SHELF.get)),
    st.builds(lambda name, quote: ("attest", name, quote, quote), names, passages),
    st.tuples(st.just("exclude"), names, st.sampled_from(["", "관련이 없다"])),
    st.tuples(st.sampled_from(["finalize", "abstain"])),
)


@given(st.lists(moves, max_size=30))
def test_no_sequence_of_moves_answers_without_reading(sequence):
    gate = Gate()
    for name, *arguments in sequence:
        before = gate
        gate, _ = getattr(gate, name)(*arguments)
        assert len(gate.ledger.entries) == len(before.ledger.entries) or name in ("open", "read")
        assert all(entry.state is gate.found[entry.source.id].bit for entry in gate.ledger.entries)
    read = {event.subject for event in gate.trace if event.move in (Move.READ, Move.ATTEST) and not event.refused}
    assert {entry.source.id for entry in gate.ledger.active} <= read
    assert gate.phase is not Phase.ANSWERED or (gate.ledger.active and not gate.owed)
    assert msgspec.json.decode(msgspec.json.encode(gate), type=Gate) == gate
