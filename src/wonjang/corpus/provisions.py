"""What the corpus can say about one article on one date."""

from datetime import date

from msgspec import Struct

from wonjang.law.statutes import Article, Version


class InForce(Struct, frozen=True):
    """`doubt` says, in Korean, why another text might be the one in force. Then it must not be shown as verified."""

    article: Article
    version: Version
    doubt: str | None = None


class Deleted(Struct, frozen=True):
    version: Version
    on: date | None


class NotYetInForce(Struct, frozen=True):
    article: Article
    version: Version
    starts: date


class Repealed(Struct, frozen=True):
    by: Version


class Absent(Struct, frozen=True):
    """The text in force on the date is held, and has no such article."""

    version: Version


class NotHeld(Struct, frozen=True):
    """The text in force on the date is not held, so nothing can be said."""

    reason: str


Provision = InForce | Deleted | NotYetInForce | Repealed | Absent | NotHeld
