"""Who may see and settle a decision. Every interface goes through these rules.

A decision is bound by the stricter of the policy that it was made under and today's, so that relaxing the policy for a
moment frees nothing that is already held.
"""

from wonjang.errors import PermissionDeniedError
from wonjang.policy.people import ADMIN, AUDITOR, Person
from wonjang.policy.routing import Policy, Route
from wonjang.substrate.actions import RELEASES
from wonjang.substrate.decisions import Decision, History
from wonjang.substrate.records import Applied, Approved, Declined, Erased, Superseded


def may_see(person: Person, history: History) -> bool:
    return person.name == history.decided.owner or person.has(history.decided.permission, AUDITOR, ADMIN)


def is_withheld(person: Person, history: History, policy: Policy) -> bool:
    decided = history.decided
    if not (policy.withhold or decided.policy.withhold):
        return False
    released = decided.route is Route.AUTO or history.event(Approved) or history.event(Applied)
    abstained = history.submission and decided.route is Route.REJECTED and not _says_anything(history)
    if released or abstained:
        return False
    return person.is_among((decided.owner,)) or not person.has(decided.permission, AUDITOR)


def require_reviewer(person: Person, history: History) -> None:
    if person.via == "agent":
        raise PermissionDeniedError("에이전트는 제안만 할 수 있습니다. 검토는 사람이 해야 합니다.")
    person.require(history.decided.permission)


def require_approver(person: Person, history: History, policy: Policy) -> None:
    require_reviewer(person, history)
    decided = history.decided
    if (policy.second_person or decided.policy.second_person) and person.is_among((decided.owner, *decided.editors)):
        raise PermissionDeniedError("정책에 따라 요청하거나 고친 사람이 아닌 다른 사람이 승인해야 합니다.")


def show(person: Person, history: History, policy: Policy) -> Decision:
    decided, submission = history.decided, history.submission
    withheld = is_withheld(person, history, policy)
    superseded = history.event(Superseded)
    return Decision(
        id=history.id,
        hash=decided.proposal,
        kind=decided.change,
        state=history.state,
        label=history.label,
        route=decided.route,
        confidence=decided.confidence,
        permission=decided.permission,
        owner=decided.owner,
        created=history.records[0].at,
        editors=decided.editors,
        reviewer=history.actor(Approved, Declined),
        corrects=decided.corrects,
        superseded_by=superseded.by if superseded else None,
        withheld=withheld,
        erased=history.event(Erased) is not None,
        question=submission.proposal.question if submission else None,
        matter=submission.matter if submission else None,
        assessment=submission.assessment if submission else None,
        proposal=submission.proposal if submission and not withheld else None,
        text=submission.text if submission and not withheld else None,
        notes=history.notes,
    )


def _says_anything(history: History) -> bool:
    """An abstention has no claim to withhold, and the asker needs to hear it."""
    told = history.submission.proposal.signals if history.submission else None
    return bool(history.decided.editors or history.decided.change not in RELEASES or (told and told.claims))
