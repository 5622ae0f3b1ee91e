"""What the corpus can say about one article on one date."""

from datetime import date

from msgspec import Struct

from wonjang.law.refs import Pinpoint
from wonjang.law.statutes import Article, Version


class InForce(Struct, frozen=True):
    """`doubt` says, in Korean, why another text might be the one in force. Then it must not be shown as verified."""

    article: Article
    version: Version
    doubt: str | None = None
    rivals: tuple[Article | None, ...] = ()  # those other texts; None if there may be no such article

    def doubt_at(self, pinpoint: Pinpoint) -> str | None:
        """The doubt, unless every text that might be in force has the same words at that place."""
        words = self.article.text(pinpoint)
        agreed = bool(self.rivals) and all(rival and rival.text(pinpoint) == words for rival in self.rivals)
        return None if agreed else self.doubt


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


class Revision(Struct, frozen=True):
    """An article as one version changed it. `article` is None if that version dropped the number."""

    version: Version
    article: Article | None
    starts: date


class Wording(Struct, frozen=True):
    """One text of an article. It is not in force before `starts`, nor from `ends` on."""

    article: Article
    version: Version
    heading: str
    starts: date
    ends: date | None
