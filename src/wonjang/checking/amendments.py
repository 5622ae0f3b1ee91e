"""Notes on a provision that is in force: changes to come, 부칙 rules on past events, and strike-downs."""

import re
from collections.abc import Iterator
from datetime import date

from wonjang.checking.codes import Code
from wonjang.checking.found import FoundArticle
from wonjang.checking.phrasing import act_of, clipped
from wonjang.checking.report import Finding
from wonjang.corpus.provisions import Revision
from wonjang.corpus.store import Corpus
from wonjang.corpus.treatment import Strike
from wonjang.law.dates import spell_date
from wonjang.law.refs import Numbered, Pinpoint
from wonjang.law.statutes import Article, Version

_TRANSITIONAL = re.compile(r"적용례|경과\s?(?:조치|규정)|특례")
_GENERAL = re.compile(r"(?:일반적|벌칙[가-힣 ]{0,8}|)\s?(?:적용례|경과\s?(?:조치|규정))")
_ARTICLE_NUMBER = re.compile(r"제(\d+)조(?:의(\d+))?")
LONGEST_RULE = 400


def pending_amendments(corpus: Corpus, found: FoundArticle, as_of: date) -> Iterator[Finding]:
    """Every one, the nearest first."""
    place, words = found.ref.pinpoint, _words(found.article, found.ref.pinpoint)
    for revision in sorted(corpus.pending(found.law, found.article.number, as_of), key=lambda each: each.starts):
        coming = _words(revision.article, place)
        if coming != words:
            words = coming
            yield Finding.of(
                Code.AMENDMENT_PENDING,
                f"{spell_date(revision.starts)}부터 {'개정' if coming else '삭제'}될 예정입니다({act_of(revision.version)}).",
                source_says=clipped(revision.article.text(place)) if coming and revision.article else None,
            )
    last = found.law.versions[-1]
    if last.repeals and last.promulgated <= as_of < last.effective:
        yield Finding.of(
            Code.AMENDMENT_PENDING, f"이 법령은 {spell_date(last.effective)} 폐지될 예정입니다({act_of(last)})."
        )


def transitional_rules(corpus: Corpus, found: FoundArticle, as_of: date) -> Iterator[Finding]:
    """For a past date: the rules of the act that made this text, and of the one that next changed it."""
    if as_of >= corpus.date:
        return
    changes = changes_at(corpus.history(found.law, found.article.number), found.ref.pinpoint)
    made = next((each for each in reversed(changes) if each.starts <= as_of), None)
    changed = next((each for each in changes if as_of < each.starts <= corpus.date), None)
    for revision in filter(None, (made, changed)):
        for rule in _rules(corpus, revision.version, found.article.number, general=revision is changed):
            place = f" {rule.number.spell('조')}" if rule.number.number else ""
            yield Finding.of(
                Code.TRANSITIONAL_RULE,
                f"{spell_date(revision.starts)} 시행된 개정({act_of(revision.version)})의 부칙{place}에 "
                "어느 문언을 적용할지 정한 규정이 있습니다.",
                source_says=clipped(rule.text(), LONGEST_RULE),
            )


def strike_finding(strike: Strike) -> Finding:
    code = Code.STRUCK_DOWN_EARLIER if strike.amended_since else Code.STRUCK_DOWN
    return Finding.of(code, strike.describe(), source_says=clipped(strike.down.struck.order))


def changes_at(history: tuple[Revision, ...], place: Pinpoint) -> list[Revision]:
    earlier = [None, *(_words(revision.article, place) for revision in history)]
    return [revision for revision, before, after in zip(history, earlier, earlier[1:], strict=False) if before != after]


def _rules(corpus: Corpus, version: Version, number: Numbered, *, general: bool) -> Iterator[Article]:
    addendum = corpus.addendum_of(version, version.act_number)
    for article in addendum.articles if addendum and not addendum.amending_law else ():
        # A short 부칙 has no articles, and gives each 항 its title in brackets.
        parts = (
            [article] if article.number.number else [_as_article(article, each.pinpoint) for each in article.clauses]
        )
        for rule in (part for part in parts if _TRANSITIONAL.search(part.title)):
            named = {Numbered(int(first), int(branch or 0)) for first, branch in _ARTICLE_NUMBER.findall(rule.text())}
            if number in named or (general and not named and _GENERAL.fullmatch(rule.title)):
                yield rule


def _as_article(article: Article, place: Pinpoint) -> Article:
    clauses = article.within(place)
    title = re.match(r"\(([^()]*)\)", clauses[0].text)
    return Article(article.number, title[1] if title else "", clauses)


def _words(article: Article | None, place: Pinpoint) -> str:
    """Empty where the place is missing or deleted."""
    if article is None or all(clause.deleted for clause in article.within(place)):
        return ""
    return "".join(article.text(place).split())
