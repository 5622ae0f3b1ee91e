"""Routes, records, applies and reverifies proposals. Who may ask for that is the desk's business."""

from typing import Any, Protocol

from msgspec import structs

from wonjang.errors import InputError, RefusedError, SetupError
from wonjang.policy.people import Person
from wonjang.policy.proposal import Change, Proposal, new_decision_id
from wonjang.policy.routing import Route
from wonjang.substrate.actions import BUILT_IN, RELEASES, Action, Application
from wonjang.substrate.decisions import History, State, Submission
from wonjang.substrate.files import DECISION_ID, Files, as_json
from wonjang.substrate.log import Entry, Log
from wonjang.substrate.records import Decided, Failed, software_version

EDITED = "사람이 고친 글입니다"


class Reverifier(Protocol):
    """Reruns the deterministic steps of an answer. The desk cannot, since it knows nothing of law."""

    def replay(self, proposal: Proposal) -> Proposal: ...

    def revise(self, proposal: Proposal, text: str) -> Proposal: ...


class Clerk:
    def __init__(self, log: Log, files: Files, reverifier: Reverifier | None) -> None:
        self._log = log
        self._files = files
        self._reverifier = reverifier
        self.actions: dict[str, Action[Any]] = {action.kind: action for action in BUILT_IN}

    def register(self, action: Action[Any]) -> None:
        if self.actions.setdefault(action.kind, action) is not action:
            raise InputError(f"이미 등록된 변경 종류입니다: {action.kind}")

    def decide(
        self,
        entry: Entry,
        person: Person,
        proposal: Proposal,
        matter: str | None,
        *,
        request_key: str | None = None,
        old: History | None = None,
        edited: bool = False,
    ) -> History:
        if not DECISION_ID.fullmatch(proposal.decision_id):
            raise InputError("결정 번호는 영문자, 숫자, -, _로 된 1~64자여야 합니다.")
        if old and (proposal.change.kind != old.decided.change or proposal.decision_id == old.id):
            raise InputError("정정은 원래 결정과 종류가 같고 결정 번호는 달라야 합니다.")
        action, policy = self.action(proposal.change.kind), entry.head.policy
        assessment = action.assess(proposal, policy)
        proposal = structs.replace(proposal, assessment=assessment, permission=action.permission)
        submission = Submission(proposal, assessment, matter)
        decided = Decided(
            proposal=self._files.keep(entry, proposal.decision_id, "decided", as_json(submission)),
            input=self._log.keys.digest("input", proposal.question),
            change=action.kind,
            permission=action.permission,
            owner=old.decided.owner if old else person.name,
            versions=proposal.versions,
            software=software_version(),
            policy_version=policy.version,
            policy=policy.at_least(old.decided.policy) if old else policy,
            evidence=tuple(evidence.sha256 for evidence in proposal.evidence),
            confidence=assessment.confidence.value,
            factors={part.name: part.factor for part in assessment.confidence.parts},
            route=assessment.route,
            outcome=proposal.outcome,
            only_threshold=assessment.only_threshold,
            matter=None if matter is None else self._files.matter_key(matter),
            corrects=old.id if old else None,
            editors=(*(old.decided.editors if old else ()), *([person.name] if edited else [])),
        )
        history = self._files.open(entry, person, submission, decided, request_key)
        if assessment.route is Route.AUTO and action.kind in RELEASES:
            return self._files.release(entry, person, history)
        return history

    def apply(self, person: Person, decision_id: str) -> History:
        """A transaction of its own, so that the approval is on disk before a handler can touch anything outside."""
        with self._log.writing() as entry:
            history = self._files.load(entry.connection, decision_id)
            if history.state is not State.APPROVED or not history.submission:
                return history
            action = self.action(history.decided.change)
            value = action.read(history.submission.proposal.change)
            try:
                with entry.connection.begin_nested():
                    # What the rules look at may have changed while the proposal waited.
                    if objections := action.objections(value):
                        raise RefusedError(" ".join(objections))
                    receipt = action.handler(value, Application(decision_id, entry.connection))
            except RefusedError as refusal:
                return self._files.add(entry, person, history, Failed(proposal=history.decided.proposal), str(refusal))
            return self._files.release(entry, person, history, None if receipt is None else str(receipt))

    def revise(self, proposal: Proposal, text: str) -> Proposal:
        if proposal.change.kind in RELEASES:
            revised = self._verifier().revise(proposal, text)
        else:
            revised = structs.replace(proposal, change=Change(proposal.change.kind, text))
        reasons = tuple(dict.fromkeys((*revised.stakes.needs_person, EDITED)))
        stakes = structs.replace(revised.stakes, needs_person=reasons)
        id = new_decision_id() if revised.decision_id == proposal.decision_id else revised.decision_id
        return structs.replace(revised, decision_id=id, stakes=stakes)

    def replay(self, proposal: Proposal) -> Proposal:
        if proposal.change.kind not in RELEASES:
            return proposal
        again = self._verifier().replay(proposal)
        if EDITED in proposal.stakes.needs_person and EDITED not in again.stakes.needs_person:
            stakes = structs.replace(again.stakes, needs_person=(*again.stakes.needs_person, EDITED))
            return structs.replace(again, stakes=stakes)
        return again

    def _verifier(self) -> Reverifier:
        if self._reverifier is None:
            raise SetupError("답변을 다시 검증할 수단이 없습니다. Wonjang().desk를 쓰거나 reverifier를 넘기세요.")
        return self._reverifier

    def action(self, kind: str) -> Action[Any]:
        if kind not in self.actions:
            raise SetupError(f"등록되지 않은 변경 종류입니다: {kind}. 그 Action을 등록한 프로그램에서 처리하세요.")
        return self.actions[kind]
