"""Finds answers given without reading, and citations of what was never read."""

from collections.abc import Iterator, Mapping, Sequence
from enum import StrEnum, auto
from types import MappingProxyType

from msgspec import Struct

from wonjang.auditing.calls import Role, has_failed, hits_of, may_hide_bodies, reading_of, role_of, strings
from wonjang.auditing.shelf import Shelf, cited_in
from wonjang.auditing.transcripts import Asked, Called, Said, Step, read_transcripts
from wonjang.checking.report import Verdict
from wonjang.errors import LimitError

LONGEST_TRACE = 50_000_000  # characters


class Lapse(StrEnum):
    ANSWERED_UNREAD = auto()
    CITED_LISTED_ONLY = auto()  # a search listed it, and nobody opened it
    CITED_NEVER_READ = auto()
    UNCHECKED = auto()


class AuditFinding(Struct, frozen=True, omit_defaults=True):
    """`conversation` and `answer` count from 1."""

    conversation: int
    answer: int
    code: Lapse
    message: str
    cited: str = ""


class Audit(Struct, frozen=True):
    verdict: Verdict
    answers: int
    citations: int
    tools: dict[str, Role]  # how each tool was understood
    findings: tuple[AuditFinding, ...]


class _Answer(Struct, frozen=True):
    citations: int
    lapses: tuple[tuple[Lapse, str, str], ...]


def audit(trace: str, roles: Mapping[str, Role | str] = MappingProxyType({})) -> Audit:
    """`roles` says what a tool does ("search", "read" or "other") where its name does not."""
    if len(trace) > LONGEST_TRACE:
        raise LimitError(f"대화 기록은 {LONGEST_TRACE:,}자까지 읽습니다. 파일을 나누어 주세요.")
    conversations = read_transcripts(trace)
    tools: dict[str, Role] = {}
    for call in (step for steps in conversations for step in steps if isinstance(step, Called)):
        if tools.get(call.tool, Role.UNKNOWN) is Role.UNKNOWN:
            tools[call.tool] = role_of(call, roles)
    answers = [list(_answers(steps, tools)) for steps in conversations]
    findings = [
        AuditFinding(conversation, number, *lapse)
        for conversation, found in enumerate(answers, start=1)
        for number, answer in enumerate(found, start=1)
        for lapse in answer.lapses
    ]
    findings += [
        AuditFinding(conversation, 0, Lapse.UNCHECKED, "기록에 최종 답변이 없습니다.")
        for conversation, found in enumerate(answers, start=1)
        if not found
    ]
    codes = {finding.code for finding in findings}
    verdict = Verdict.FAIL if codes - {Lapse.UNCHECKED} else Verdict.REVIEW if codes else Verdict.PASS
    citations = sum(answer.citations for found in answers for answer in found)
    return Audit(verdict, sum(map(len, answers)), citations, tools, tuple(findings))


def _answers(steps: Sequence[Step], tools: Mapping[str, Role]) -> Iterator[_Answer]:
    shelf, words, returned = Shelf(), list[str](), list[str]()
    for step in [*steps, Asked("")]:
        match step:
            case Said(text=text):
                words.append(text)
            case Asked(text=text):
                if said := "".join(words).strip():
                    # What an answering tool returned was judged when it was handed in.
                    if not any(said == one.strip() for one in returned):
                        yield _judge(said, shelf)
                    shelf.next_question()
                words, returned = [], []
                shelf.add_prompt(text)
            case Called(tool=tool):
                words = []  # what is said on the way to a call is not yet an answer
                if tools[tool] is Role.SEARCH:
                    shelf.add_hits(hits_of(step))
                elif tools[tool] is Role.READ:
                    shelf.add_readings(tool, reading_of(step))
                elif tools[tool] is Role.ANSWER and (step.result is None or not has_failed(step)):
                    yield _judge("\n".join(strings(step.arguments)), shelf)
                    returned = list(strings(step.result))
                hidden = tools[tool] is Role.SEARCH and may_hide_bodies(step)
                if hidden or (tools[tool] is Role.UNKNOWN and not has_failed(step)):
                    shelf.unclear_tools[tool] = None


def _judge(text: str, shelf: Shelf) -> _Answer:
    cited = cited_in(text, shelf)
    lapses = []
    if shelf.left_hits_unread:
        lapses.append((Lapse.ANSWERED_UNREAD, "검색 결과의 본문을 하나도 읽지 않고 답했습니다.", ""))
    elif not shelf.has_read and cited and not any(shelf.was_given(key) for _, key in cited):
        lapses.append((Lapse.ANSWERED_UNREAD, "아무 자료도 읽지 않고 답했습니다.", ""))
    elif not shelf.has_read and not cited:
        lapses.append((Lapse.UNCHECKED, "읽은 자료도 인용도 없는 답변입니다. 인사나 답변 보류일 수 있습니다.", ""))
    for written, key in cited:
        if key is None:
            lapses.append((Lapse.UNCHECKED, "어느 자료를 가리키는지 알 수 없는 인용입니다.", written))
        elif shelf.was_given(key) and not shelf.was_read(key):
            lapses.append(
                (Lapse.UNCHECKED, "도구로는 읽지 않았습니다. 질문이나 지시문에 본문이 있었을 수 있습니다.", written)
            )
        elif not shelf.was_read(key):
            lapses.append(
                (Lapse.CITED_LISTED_ONLY, "검색 결과에서 제목만 보고 인용했습니다.", written)
                if shelf.was_listed(key)
                else (Lapse.CITED_NEVER_READ, "읽은 적이 없는 자료를 인용했습니다.", written)
            )
    if lapses and shelf.unclear_tools:
        doubt = f"다만 {', '.join(shelf.unclear_tools)} 도구로 읽었는지는 기록만으로 알 수 없습니다."
        lapses = [(Lapse.UNCHECKED, f"{message} {doubt}", written) for _, message, written in lapses]
    return _Answer(len(cited), tuple(lapses))
