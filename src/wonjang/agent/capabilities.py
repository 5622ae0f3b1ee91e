"""What each kind of work may use, and how much of it."""

from msgspec import Struct

GATED_TOOLS = ("search", "read", "attest", "exclude", "requery", "finalize")


class Capability(Struct, frozen=True):
    """`steps` counts calls to the model, retries included. Reaching any cap hands the decision to a person."""

    name: str
    tools: tuple[str, ...]
    steps: int
    tokens: int
    seconds: float


ANSWER = Capability("answer", (), steps=6, tokens=80_000, seconds=600)
RESEARCH = Capability("research", GATED_TOOLS, steps=24, tokens=250_000, seconds=1200)
MEMO = Capability("memo", (), steps=24, tokens=400_000, seconds=2400)
OPINION = Capability("opinion", (), steps=3, tokens=60_000, seconds=300)  # one verdict of a judge or an arbiter
