"""A long memo: plan the issues, then gather and draft each on one shared ledger."""

import re

from msgspec import Struct
from msgspec.structs import replace

from wonjang.agent import capabilities
from wonjang.agent.conclusion import conclude
from wonjang.agent.consulting import Consultation
from wonjang.agent.context import Context, Inquiry
from wonjang.agent.drafting import LONGEST_QUERY
from wonjang.agent.flow import Gathered, draft, gather_for, make_record
from wonjang.agent.intake import Intake, as_query, guard_input
from wonjang.agent.models.interface import Failure
from wonjang.agent.models.schemas import record, several, text
from wonjang.agent.output_guard import LONGEST_TOPIC, as_topic
from wonjang.agent.tools import close
from wonjang.citations.sentences import sentence_spans
from wonjang.evidence.gate import Gate
from wonjang.evidence.ledger import Bit
from wonjang.evidence.moves import Move
from wonjang.policy.proposal import Proposal

MOST_ISSUES = 8
# 1. (1) ① 가. and bullets. The numbers of a date, as in 2024. 3. 1., are none.
_MARK = re.compile(
    r"(?<!\S)(?<!\d\. )(?:(?P<circled>[①-⑳])|\(?(?P<number>\d{1,2})[.)] (?!\d+\.)|[-*•] |[가나다라마바사아][.)] )"
)
_ASKS = re.compile(r"[?？]|(?:[는은인한할될]지|[나까가]요|[습입합됩]니까|여부)(?:[.,]|\s*\Z| 궁금| 알고| 검토)")


class Issue(Struct, frozen=True):
    title: str
    query: str


class _Plan(Struct):
    issues: tuple[Issue, ...]


def write_memo(inquiry: Inquiry, context: Context) -> Proposal:
    intake = guard_input(replace(inquiry, deep=True), context.corpus.names)
    consultation = Consultation(context.drafter, capabilities.MEMO, intake.names) if context.drafter else None
    context.progress("쟁점을 정리하는 중")
    issues, failure = plan_issues(intake, consultation, context)
    shared, sections = Gate(), []
    for number, issue in enumerate(issues[:MOST_ISSUES], start=1):
        context.progress(f"쟁점 {number}/{min(len(issues), MOST_ISSUES)}: {issue.title}")
        own = gather_for(issue.query, intake, context)
        shared = _joined(shared, own)
        focused = replace(intake, question=f"{intake.question}\n\n이번에 검토할 쟁점: {issue.title}")
        view = Gathered(_renumbered(own, shared), failure)
        section, failure = draft(issue.query, focused, view, consultation, context)
        sections.append(replace(section, title=issue.title))
    gate, _ = close(shared, answering=any(section.draft.claims for section in sections))
    written = make_record(intake, gate, sections, context, consultation, failure)
    left_out = tuple(
        f"쟁점이 {MOST_ISSUES}개를 넘어 검토하지 않았습니다: {issue.title}" for issue in issues[MOST_ISSUES:]
    )
    return conclude(inquiry.decision_id, replace(written, memo=True, notes=(*written.notes, *left_out)), context)


def plan_issues(
    intake: Intake, consultation: Consultation | None, context: Context
) -> tuple[list[Issue], Failure | None]:
    if consultation is None:
        return issues_asked(intake), None
    schema = record(issues=several(record(title=text(40), query=text(LONGEST_QUERY)), MOST_ISSUES, least=1))
    plan = consultation.ask("plan", intake.briefing, schema, _Plan)
    if isinstance(plan, Failure):
        return issues_asked(intake), plan
    titled = {as_topic(issue.title, context.corpus.names): issue.query[:LONGEST_QUERY] for issue in plan.issues}
    issues = [Issue(title, f"{title} {query}") for title, query in titled.items() if title]
    return issues or issues_asked(intake), None


def issues_asked(intake: Intake) -> list[Issue]:
    """With no model, each question and each listed item is an issue, and the other sentences are their background.

    A list in which nothing asks, followed by a question, is a list of facts.
    """
    sentences, items = [], []
    for index, part in enumerate(_split_at_marks(intake.question)):
        own = [part[start:end] for start, end in sentence_spans(part) if as_query([part[start:end]]).strip()]
        sentences += own
        items += own[:1] if index else []
    asked = [one for one in sentences if _ASKS.search(one)]
    if not asked or set(asked) & set(items):
        asked = [one for one in sentences if one in asked or one in items]
    if len(asked) < 2:
        return [Issue(_title((asked or sentences or [intake.question])[-1]), intake.query)]
    background = " ".join(one for one in sentences if one not in asked)
    return [Issue(_title(one), as_query([intake.facts.setting, background, one])) for one in dict.fromkeys(asked)]


def _split_at_marks(question: str) -> list[str]:
    """What comes before a list, then its items. Inside a line, only the next number in turn begins one."""
    parts, start, count = [], 0, 0
    for mark in _MARK.finditer(question):
        opens_line = not question[: mark.start()].rpartition("\n")[2].strip()
        if opens_line or mark["circled"] or mark["number"] == str(count + 1):
            parts.append(question[start : mark.start()])
            start, count = mark.end(), count + 1
    return [*parts, question[start:]]


def _title(sentence: str) -> str:
    title = " ".join(sentence.split()).rstrip(",")
    return title if len(title) <= LONGEST_TOPIC else f"…{title[-LONGEST_TOPIC:]}"


def _joined(shared: Gate, own: Gate) -> Gate:
    """Makes one issue's searches and reads again on the memo's gate, so that a source has one entry in the whole memo."""
    shared = replace(shared, policy=replace(own.policy, reads=0))
    for event in own.trace:
        if event.move is Move.SEARCH:
            shared, _ = shared.search(event.subject, [own.found[hit_id].hit for hit_id in event.found])
    for entry in own.ledger.entries:
        # Each read sends more of a long source. Go on until it has sent all that this issue's drafter will see.
        for _ in range(len(entry.source.passages) + 1 if entry.state is Bit.READ else 0):
            held = shared.ledger.of_source(entry.source.id)
            if not held or not set(entry.delivered) <= set(held.delivered):
                shared, _ = shared.read(entry.source)
    return shared


def _renumbered(own: Gate, shared: Gate) -> Gate:
    """One issue's gate, with its entries under the ids that they have in the shared ledger."""
    held = ((entry, shared.ledger.of_source(entry.source.id)) for entry in own.ledger.entries)
    entries = tuple(replace(entry, id=same.id) for entry, same in held if same)
    return replace(own, ledger=replace(own.ledger, entries=entries))
