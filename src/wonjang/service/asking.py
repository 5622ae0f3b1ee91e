"""Runs the agent, hands its proposal to the desk, and shows the result as the desk allows."""

from collections.abc import Sequence
from datetime import date
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import msgspec

from wonjang.agent import conclusion, flow
from wonjang.agent.answer import Answer, Content, content_of
from wonjang.agent.context import Attachment, Context, Exchange, Inquiry
from wonjang.agent.draft import Draft
from wonjang.agent.intake import names_in
from wonjang.agent.memo import write_memo
from wonjang.agent.models.interface import Model
from wonjang.agent.opinions import ModelArbiter, ModelJudge
from wonjang.agent.record import record_of
from wonjang.agent.tools import LegalTools
from wonjang.evidence.gate import Gate
from wonjang.evidence.moves import Mandate, Refusal
from wonjang.law.dates import read_day
from wonjang.policy.people import ASKER, Person
from wonjang.policy.proposal import Proposal, new_decision_id
from wonjang.progress import Progress, silent
from wonjang.service.models import arbiter_line, checker_with, drafter_line, judge_line
from wonjang.substrate.decisions import Decision, State
from wonjang.surrogates import encodable, showable

if TYPE_CHECKING:
    from wonjang.service.office import Wonjang

File = str | Path | Attachment
REMEMBERED = 3  # a matter's latest answers
WITHHELD = "검토자가 승인한 뒤에 볼 수 있습니다."


class Asking:
    """One person's request. It holds no state of its own, so make one for each request, on any thread."""

    def __init__(
        self,
        office: "Wonjang",
        person: Person | None = None,
        matter: str | None = None,
        *,
        parties: Sequence[str] = (),
        progress: Progress | None = None,
    ) -> None:
        self._office, self._matter, self._progress = office, matter, progress or silent
        self._person = person or office.person
        self._person.require(ASKER)
        added = (parties,) if isinstance(parties, str) else tuple(parties)
        self._parties = (*added, *office.desk.parties(self._person, matter, added)) if matter is not None else added

    def inquiry(
        self, question: str, as_of: date | str | None = None, files: Sequence[File] = (), deep: bool | None = None
    ) -> Inquiry:
        memory = self._office.desk.memory(self._person, self._matter, REMEMBERED)
        attached = tuple(map(_attachment, [files] if isinstance(files, str | Path) else files))
        exchanges = tuple(Exchange(past.question, past.answer) for past in memory)
        return encodable(
            Inquiry(new_decision_id(), question, read_day(as_of), attached, exchanges, self._parties, deep)
        )

    def context(self, model: str | Model | None = None, inquiry: Inquiry | None = None) -> Context:
        """A draft can repeat a name from the inquiry's files, so the judge and the arbiter must know those too."""
        return make_context(self._office, model, names_in(inquiry) if inquiry else self._parties, self._progress)

    def ask(self, inquiry: Inquiry, model: str | Model | None = None, key: str | None = None) -> Answer:
        return self.submit(flow.decide(inquiry, self.context(model, inquiry)), key)

    def memo(self, inquiry: Inquiry, model: str | Model | None = None, key: str | None = None) -> Answer:
        return self.submit(write_memo(inquiry, self.context(model, inquiry)), key)

    def submit(self, proposal: Proposal, key: str | None = None) -> Answer:
        return answer_of(self._office.desk.submit_answer(self._person, proposal, self._matter, key=key))

    def check_later(self, answer: Answer) -> Answer | None:
        """Finishes the light path. Returns the answer that supersedes this one, or None if it stands."""
        desk = self._office.desk
        decision = desk.get(self._person, answer.decision_id) if answer.provisional else None
        if not decision or not decision.proposal or decision.state not in (State.HELD, State.APPLIED):
            return None
        corrected = flow.check_later(new_decision_id(), decision.proposal, self.context())
        return answer_of(desk.supersede(self._person, decision.id, corrected)) if corrected else None

    def settled(self, answer: Answer) -> Answer:
        return self.check_later(answer) or msgspec.structs.replace(answer, provisional=False)

    def begin(self, question: str, as_of: date | str | None = None) -> Gate:
        """Starts a run for someone else's agent: store the gate, and pass it through `tools` and then `finalize`."""
        return flow.begin(self.inquiry(question, as_of), self.context())

    def tools(self, as_of: date | str | None = None) -> LegalTools:
        return LegalTools(self._office.corpus, self._office.searcher, read_day(as_of))

    def finalize(
        self, question: str, as_of: date | str | None, gate: Gate, draft: Draft, key: str | None = None
    ) -> tuple[Gate, Answer | Mandate | Refusal]:
        encodable(draft)
        inquiry = self.inquiry(question, as_of)
        gate, outcome = flow.finalize(inquiry, gate, draft, self.context(inquiry=inquiry))
        return gate, self.submit(outcome, key) if isinstance(outcome, Proposal) else outcome


def make_context(
    office: "Wonjang", model: str | Model | None = None, parties: Sequence[str] = (), progress: Progress = silent
) -> Context:
    settings = office.settings
    judge, arbiter = judge_line(settings), arbiter_line(settings)
    return Context(
        corpus=office.corpus,
        searcher=office.searcher,
        checker_with=partial(checker_with, office),
        policy=office.desk.policy(),
        drafter=drafter_line(settings, model),
        judge=ModelJudge(judge, parties) if judge else None,
        arbiter=ModelArbiter(arbiter, parties) if arbiter else None,
        force_reads=settings.force_reads,
        progress=progress,
    )


def answer_of(decision: Decision) -> Answer:
    """Made only from what the desk lets this person see."""
    content = content_of(decision.proposal) if decision.proposal else None
    fields = msgspec.structs.asdict(
        content or Content(answer=WITHHELD if decision.withheld else "글이 삭제되었습니다.")
    )
    if decision.state not in (State.APPLIED, State.REJECTED):
        fields["answer"] = f"[{decision.label}]\n\n{fields['answer']}"
    return Answer(
        **fields,
        decision_id=decision.id,
        hash=decision.hash,
        route=decision.route,
        confidence=decision.confidence,
        confidence_parts=decision.assessment.confidence.parts if decision.assessment else (),
        reasons=decision.assessment.reasons if decision.assessment else (),
        state=decision.state.value,
        label=decision.label,
        withheld=decision.withheld,
        supersedes=decision.corrects,
    )


def replay(office: "Wonjang", proposal: Proposal) -> Proposal:
    return conclusion.replay(proposal, _context_of(office, proposal))


def revise(office: "Wonjang", proposal: Proposal, text: str) -> Proposal:
    from wonjang.agent import revising

    encodable(text)
    return revising.revise(new_decision_id(), proposal, text, _context_of(office, proposal))


def _context_of(office: "Wonjang", proposal: Proposal) -> Context:
    """On the corpus that the proposal was made on, and with no model: the matter's parties are not known here."""
    sample = record_of(proposal).sample
    law = office if office.sample == sample else type(office)(office.settings.home, sample=sample)
    return Context(
        corpus=law.corpus, searcher=law.searcher, checker_with=partial(checker_with, law), policy=office.desk.policy()
    )


def _attachment(file: File) -> Attachment:
    if isinstance(file, Attachment):
        return file
    from wonjang.documents.reading import read_document, read_file

    name = showable(Path(file).name)
    return Attachment(name, read_document(read_file(Path(file)), name).text)
