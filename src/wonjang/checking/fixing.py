"""A repaired copy of a document. Every word that enters it is copied from a source that was read."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from datetime import date
from itertools import accumulate

from msgspec import Struct

from wonjang.checking.checker import Checker
from wonjang.checking.fixing_edits import Change, ChangeKind, Editor, applied
from wonjang.checking.fixing_repairs import corrected_fields, corrected_figures, faults_of, repaired_statement
from wonjang.checking.lookup import Lookup
from wonjang.checking.report import CheckedCitation, Report, Status
from wonjang.citations.forms import Basis, Citation, Span, StatuteCitation, is_of_the_day
from wonjang.citations.reader import read_citations
from wonjang.grounding.attribution import Attribution, Role, attribute

MOST_ROUNDS = 6
_RESPELT = "앞의 인용이 바뀌어도 같은 출처를 가리키도록 풀어 적었습니다."


class Fixed(Struct, frozen=True):
    """`report` is of the repaired text, so it shows whatever was left for a person to decide."""

    text: str
    changes: tuple[Change, ...]
    report: Report


class _Plan(Struct, frozen=True):
    """What to do about one statement: the first of `options`, or the next if that does not verify."""

    span: Span
    options: list[list[Change]]


def fix_text(checker: Checker, text: str, as_of: date) -> Fixed:
    """Only faults are repaired. A citation that is merely unconfirmed is left as it is."""
    report = checker.check(text, as_of)
    if not any(citation.status is Status.FAULT for citation in report.citations):
        return Fixed(text, (), report)
    citations = read_citations(text, checker.corpus.names)
    plans = _apart(list(_plans(checker, text, citations, report, as_of)))
    respelt: dict[int, Change] = {}
    for _ in range(MOST_ROUNDS):
        changes = _in_order([*(change for plan in plans for change in plan.options[0]), *respelt.values()])
        repaired = applied(text, changes)
        after = checker.check(repaired, as_of)
        moved = _Moves(changes, after)
        failed = {plan.span for plan in plans if not moved.verifies(plan)}
        misread = [index for index, citation in enumerate(report.citations) if moved.misreads(citation)]
        if not failed and not misread:
            return Fixed(repaired, tuple(changes), after)
        abandoned = set()
        for index in misread:
            checked = report.citations[index]
            if index not in respelt and checked.ref and _can_be_respelt(citations[index]):
                words = " ".join(filter(None, (checked.ref, checked.sentence_part)))
                respelt[index] = Change(checked.span, checked.written, words, ChangeKind.RESPELL, _RESPELT, checked.ref)
            else:
                abandoned.add(max((plan.span for plan in plans if plan.span < checked.span), default=None))
        plans = [_Plan(plan.span, plan.options[plan.span in failed :]) for plan in plans if plan.span not in abandoned]
        plans = [plan for plan in plans if plan.options]
    return Fixed(text, (), report)


def _plans(checker: Checker, text: str, citations: Sequence[Citation], report: Report, as_of: date) -> Iterator[_Plan]:
    lookups = checker.look_up(citations, as_of)
    for attribution in dict.fromkeys(attribute(text, citations)):
        checked = [report.citations[index] for index in attribution.cited]
        reason = " ".join(dict.fromkeys(finding.message for finding in faults_of(checked)))
        # The ledger holds the law of the as-of date, which cannot stand in for a 부칙 or a named version.
        if reason and all(map(is_of_the_day, (citations[index] for index in attribution.cited))):
            span = attribution.span or (checked[0].span[0], checked[-1].span[1])
            editor = Editor(text, span, checked, reason)
            own = [lookups[index] for index in attribution.cited]
            if options := [each for each in _options(checker, editor, attribution, own, as_of) if each]:
                yield _Plan(span, options)


def _options(
    checker: Checker, editor: Editor, attribution: Attribution, lookups: Sequence[Lookup], as_of: date
) -> Iterator[list[Change]]:
    """The facts of a case and a party's argument are the writer's to change, so only a statement of law is rewritten."""
    if (fields := corrected_fields(checker, editor, lookups, as_of)) is not None:
        yield fields
        return
    if attribution.role is Role.LAW:
        yield corrected_figures(checker, editor, lookups, as_of)
        yield repaired_statement(checker, editor, attribution.statement, lookups, as_of)
        # A statement that has other citations loses only those that name nothing.
        if sum(lookup.is_faulty for lookup in lookups) == len(editor.faulty):
            yield editor.unlist(editor.faulty)
        # Where a source exists, the writer has something to mend the sentence by.
        if all(lookup.is_faulty and not lookup.source for lookup in lookups):
            yield editor.drop()
    elif attribution.role is Role.MENTION and not any(lookup.source for lookup in lookups if lookup.is_faulty):
        yield editor.unlist(editor.faulty)


def _can_be_respelt(citation: Citation) -> bool:
    """Writing a guess out would turn it into a statement that the writer never made."""
    return isinstance(citation, StatuteCitation) and is_of_the_day(citation) and citation.basis is not Basis.GUESSED


def _apart(plans: list[_Plan]) -> list[_Plan]:
    kept: list[_Plan] = []
    for plan in sorted(plans, key=lambda plan: plan.span):
        if not kept or kept[-1].span[1] <= plan.span[0]:
            kept.append(plan)
    return kept


def _in_order(changes: list[Change]) -> list[Change]:
    """A change that lies inside another has nothing left to act on."""
    kept: list[Change] = []
    for change in sorted(changes, key=lambda change: (change.span[0], -change.span[1])):
        if not kept or kept[-1].span[1] <= change.span[0]:
            kept.append(change)
    return kept


class _Moves:
    """Finds, in the report of the repaired text, what became of a place in the original."""

    def __init__(self, changes: Sequence[Change], after: Report) -> None:
        self._changes, self._citations = changes, after.citations
        self._ends = [change.span[1] for change in changes]
        self._shifts = [0, *accumulate(len(change.after) - len(change.before) for change in changes)]
        self._starts = [citation.span[0] for citation in after.citations]

    def verifies(self, plan: _Plan) -> bool:
        """A repair that rests on a passage must come out verified. Any other need only leave no fault."""
        rests_on_passage = any(change.quote for change in plan.options[0])
        statuses = {citation.status for citation in self._within(plan.span)}
        return Status.FAULT not in statuses and (Status.VERIFIED in statuses or not rests_on_passage)

    def misreads(self, citation: CheckedCitation) -> bool:
        """Whether a citation that stays now means another source, as 같은 법 does once the law before it is gone."""
        at = bisect_right(self._ends, citation.span[0])
        change = self._changes[at] if at < len(self._changes) else None
        if change and change.span[0] < citation.span[1] and change.kind is not ChangeKind.RESPELL:
            return False
        return not any(each.ref == citation.ref for each in self._within(citation.span))

    def _within(self, span: Span) -> Sequence[CheckedCitation]:
        start, end = (position + self._shifts[bisect_right(self._ends, position)] for position in span)
        first = max(0, bisect_right(self._starts, start) - 1)
        return [each for each in self._citations[first : bisect_left(self._starts, end)] if each.span[1] > start]
