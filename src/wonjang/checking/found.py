"""The source that a citation turned out to mean."""

from msgspec import Struct

from wonjang.law.decisions import Decision
from wonjang.law.refs import StatuteRef
from wonjang.law.statutes import Article, Law, Version


class FoundArticle(Struct, frozen=True):
    """`ref.pinpoint` is the place as the article prints it, so `article.within(ref.pinpoint)` is never empty."""

    ref: StatuteRef
    law: Law
    version: Version
    article: Article


class FoundDecision(Struct, frozen=True):
    decision: Decision


Found = FoundArticle | FoundDecision
