"""What an agent of your own passes to `Wonjang.runs()`, and what it gets back."""

from wonjang.agent.draft import Draft
from wonjang.agent.tools import Attest, Exclude, Read, Requery, Search, Settled
from wonjang.evidence.ledger import Claim
from wonjang.evidence.moves import Body, Mandate, Refusal, Results
from wonjang.evidence.sources import Hit
from wonjang.service.runs import Runs, Standing, Started

__all__ = [
    "Attest",
    "Body",
    "Claim",
    "Draft",
    "Exclude",
    "Hit",
    "Mandate",
    "Read",
    "Refusal",
    "Requery",
    "Results",
    "Runs",
    "Search",
    "Settled",
    "Standing",
    "Started",
]
