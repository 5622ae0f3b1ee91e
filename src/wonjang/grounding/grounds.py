"""What a citation offers in support, and what a rule can hold against a statement."""

from enum import StrEnum, auto
from functools import cached_property

from msgspec import Struct

from wonjang.grounding.atoms import AtomicClaim


class Grounds(Struct, frozen=True, dict=True):
    """`cited` is the place cited. `around` is the rest of the source and what it refers to, which a writer may draw on."""

    cited: tuple[AtomicClaim, ...]
    around: tuple[AtomicClaim, ...] = ()
    leaned_on: tuple[AtomicClaim, ...] = ()  # the part of `around` that the cited place names: 전항, 제1항의, 준용
    heading: str = ""  # the name of the law and the title of the article, or the name of the case
    whole: bool = True  # False where only a headnote is held, or the text leans on a provision that is not here
    statute: bool = True
    printed: str = ""  # all of the source as a quotation would have it, with the numbers of its 항 and 호

    @cached_property
    def passages(self) -> list[str]:
        return [claim.text for claim in self.cited]

    @cached_property
    def cited_text(self) -> str:
        parts = (part for claim in (*self.cited, *self.leaned_on) for part in claim.parts)
        return "\n".join(dict.fromkeys((self.heading, *parts)))

    @cached_property
    def all_text(self) -> str:
        return "\n".join(dict.fromkeys((self.cited_text, *(part for claim in self.around for part in claim.parts))))


class Flaw(StrEnum):
    QUANTITY = auto()
    BOUND = auto()
    QUOTATION = auto()
    TERM = auto()
    POLARITY = auto()
    MODALITY = auto()


class Objection(Struct, frozen=True):
    """A firm objection shows the statement to be wrong. Any other only keeps it from being shown as right."""

    flaw: Flaw
    firm: bool
    written: str
    source_says: str | None
    passage: str
