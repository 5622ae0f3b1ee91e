"""What an agent of your own passes to `Wonjang.runs()`, and what it gets back."""

from wonjang.agent.draft import Draft
from wonjang.agent.tools import Attest, Exclude, Read, Requery, Search, Settled
from wonjang.evidence.ledger import Claim
from wonjang.evidence.moves import Body, Mandate, Refusal, Results

__all__ = [
    "Attest",
    "Body",
    "Claim",
    "Draft",
    "Exclude",
    "Mandate",
    "Read",
    "Refusal",
    "Requery",
    "Results",
    "Search",
    "Settled",
]
