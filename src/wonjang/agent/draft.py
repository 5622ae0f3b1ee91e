"""What a drafter hands on: sentences that name ledger entries and spell no citation."""

from msgspec import Struct

from wonjang.evidence.ledger import Claim


class Draft(Struct, frozen=True, omit_defaults=True):
    """With no claims it is an abstention. `unverified` says what the evidence did not cover."""

    claims: tuple[Claim, ...] = ()
    unverified: tuple[str, ...] = ()
    self_rating: float | None = None  # a model's own confidence, from 0 to 1
