"""On the invented (가상) sample corpus."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from wonjang import Wonjang
from wonjang.agent.draft import Draft
from wonjang.agent.tools import Attest, Exclude, Read, Search
from wonjang.errors import InputError, LimitError, NotFoundError, PermissionDeniedError
from wonjang.evidence.ledger import Claim
from wonjang.evidence.moves import Cause, Mandate
from wonjang.policy.people import AUDITOR, Person

QUESTION = "집주인이 보증금을 돌려주지 않으면 어떻게 하나요?"


@pytest.fixture
def connect(database_url, monkeypatch):
    """Each call opens the office anew, as another server would."""
    if database_url:
        monkeypatch.setenv("WONJANG_DATABASE_URL", database_url)
    opened = []
    yield lambda: opened.append(Wonjang(sample=True)) or opened[-1]
    for office in opened:
        office.desk.close()


def settle(runs, started):
    """Reads the first hit and excludes the rest. Returns a draft that quotes it."""
    first, *others = started.owed
    words = runs.move(started.run, Read(first)).passages[0].text
    for other in others:
        runs.move(started.run, Exclude(other, "질문과 관계없음"))
    return Attest(first, words, words), Draft((Claim(words, (first,), words),))


def logged(office):
    return [record.event.kind for record in office.desk.log.show(office.person)].count("decided")


def test_any_server_continues_a_run_and_a_retry_decides_once(connect):
    started = connect().runs().start(QUESTION)
    attest, draft = settle(connect().runs(), started)
    assert isinstance(connect().runs().finalize(started.run, draft), Mandate)
    assert connect().runs().move(started.run, attest).owed == ()
    answer = connect().runs().finalize(started.run, draft)
    assert answer.claims[0].verified
    assert connect().runs().finalize(started.run, draft) == answer
    assert logged(connect()) == 1


def test_a_closed_run_takes_nothing_more_and_forgets_the_question(connect):
    office = connect()
    runs = office.runs()
    started = runs.start(QUESTION)
    attest, draft = settle(runs, started)
    runs.move(started.run, attest)
    runs.finalize(started.run, draft)
    assert runs.move(started.run, Search("해고")).cause is Cause.CLOSED
    assert runs.finalize(started.run, Draft()).cause is Cause.CLOSED
    assert runs.status(started.run).closed
    assert "집주인" not in office.desk.runs.load(office.person, started.run).state.decode()


def test_a_rejected_or_oversized_draft_leaves_the_run_open(connect):
    runs = connect().runs()
    started = runs.start(QUESTION)
    attest, draft = settle(runs, started)
    runs.move(started.run, attest)
    assert (
        runs.finalize(started.run, Draft((Claim("달에 가면 세금이 없다.", ("없는 id",), "없는 말"),))).route
        == "rejected"
    )
    with pytest.raises(LimitError):
        runs.finalize(started.run, Draft(draft.claims * 1000))
    assert runs.finalize(started.run, draft).claims


def test_parallel_calls_are_all_kept(connect):
    runs = connect().runs()
    started = runs.start(QUESTION)
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(lambda hit: runs.move(started.run, Exclude(hit.id, "질문과 관계없음")), started.hits))
    standing = runs.status(started.run)
    assert (standing.owed, len(standing.trace)) == ((), 1 + len(started.hits))


def test_a_run_is_its_owners_alone(connect):
    office = connect()
    started = office.runs(Person("가상 갑")).start(QUESTION)
    with pytest.raises(NotFoundError):
        office.runs(Person("가상 을")).move(started.run, Search("보증금"))
    with pytest.raises(PermissionDeniedError):
        office.runs(Person("가상 갑", frozenset({AUDITOR}))).move(started.run, Search("보증금"))


def test_a_run_on_invented_law_never_continues_on_real_law():
    started = Wonjang(sample=True).runs().start(QUESTION)
    with pytest.raises(InputError, match="가상"):
        Wonjang().runs().move(started.run, Search("보증금"))
