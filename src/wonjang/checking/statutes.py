"""Looks a cited provision up, field by field, on the as-of date or in the version that it names."""

from datetime import date
from typing import assert_never

from msgspec.structs import replace

from wonjang.checking import absences
from wonjang.checking.addenda import look_up_addendum, look_up_annex
from wonjang.checking.amendments import pending_amendments, strike_finding, transitional_rules
from wonjang.checking.codes import Code, Level
from wonjang.checking.editions import edition_named
from wonjang.checking.events import check_events
from wonjang.checking.found import FoundArticle
from wonjang.checking.law_names import not_held, outside_corpus, renamed, unidentified
from wonjang.checking.lookup import Lookup, is_outdated
from wonjang.checking.phrasing import act_of, clipped, edition_of
from wonjang.checking.pinpoints import follows, locate
from wonjang.checking.report import Finding, SourceText
from wonjang.checking.titles import check_label, check_title, is_title_of
from wonjang.citations.forms import Basis, Origin, StatuteCitation, VersionClaim
from wonjang.citations.names import name_key
from wonjang.corpus.links import statute_url
from wonjang.corpus.provisions import Absent, Deleted, InForce, NotHeld, NotYetInForce, Repealed
from wonjang.corpus.store import Corpus
from wonjang.corpus.treatment import strikes
from wonjang.law.refs import WHOLE, Numbered, Part, StatuteRef
from wonjang.law.statutes import Article, Law, Version

PREAMBLE = Numbered(0)
_MISSING_PLACES = (Code.PARAGRAPH_NOT_FOUND, Code.ITEM_NOT_FOUND, Code.SUBITEM_NOT_FOUND)
_OF_ANOTHER_TIME = (Code.NOT_YET_IN_FORCE, Code.ARTICLE_DELETED, Code.CLAUSE_DELETED)
_OLD_OR_SAME = ("구", "같은", "동", "위")


def look_up_statute(corpus: Corpus, citation: StatuteCitation, as_of: date) -> Lookup:
    """Takes the law as given. It is for the caller to withhold a fault where the law was only guessed."""
    ref = citation.ref
    laws = corpus.laws_named(ref.law) if ref else ()
    if citation.origin is not Origin.STATUTE and not (
        laws and citation.origin in (Origin.ORDINANCE, Origin.ADMINISTRATIVE_RULE)
    ):
        return Lookup(None, (outside_corpus(citation.origin),))
    if ref is None:
        return Lookup(None, (unidentified(corpus, citation),))
    law = corpus.law_on(ref.law, as_of) if len(laws) != 1 else laws[0]
    if law is None:
        return Lookup(ref, (not_held(corpus, ref.law),))
    if ref.part is Part.ADDENDUM:
        return look_up_addendum(corpus, laws, law, citation, ref, as_of)
    if ref.part is not Part.MAIN:
        return look_up_annex(corpus, law, citation, ref, as_of)
    statute = _Statute(corpus, citation, ref, as_of)
    if citation.version is None:
        return statute.on_the_day(law)
    if citation.version == VersionClaim():
        return statute.in_some_earlier_version(law)
    return statute.in_named_version(laws, citation.version)


class _Statute:
    """One citation of an article of a law that is held."""

    def __init__(self, corpus: Corpus, citation: StatuteCitation, ref: StatuteRef, as_of: date) -> None:
        self._corpus, self._citation, self._ref, self._as_of = corpus, citation, ref, as_of
        self._number = ref.article or PREAMBLE

    def on_the_day(self, law: Law) -> Lookup:
        lookup, named = self._in_force(law), self._corpus.version_on(law, self._as_of)
        if isinstance(named, NotHeld) or named.repeals or name_key(named.name) == name_key(self._ref.law):
            return lookup
        former = self._last_under_cited_name(law, named)
        if former is None:  # today's name, for a day before the law took it
            return replace(lookup, ref=replace(self._ref, law=named.name))
        # A former name may come with the former numbering.
        if lookup.is_faulty and not (then := self._printed(law, former)).is_faulty:
            gone = Finding.of(
                Code.EARLIER_VERSION,
                f"옛 이름일 때의 본문({act_of(former)})에는 있으나 지금은 다릅니다. {lookup.findings[0].message}",
            )
            lookup = replace(then, findings=(gone, *then.findings))
        return replace(lookup, ref=self._ref, findings=(renamed(self._ref, named), *lookup.findings))

    def in_some_earlier_version(self, law: Law) -> Lookup:
        """구 before the name of a law that is gone, or before a former name, most likely means its last text."""
        named = self._corpus.version_on(law, self._as_of)
        gone = isinstance(named, Version) and (named.repeals or name_key(named.name) != name_key(self._ref.law))
        last = self._last_under_cited_name(law, named) if gone and isinstance(named, Version) else None
        if last and not (lookup := self._printed(law, last)).is_faulty:
            message = f"어느 때의 구법인지 적혀 있지 않아, 이 이름의 마지막 본문({act_of(last)})과 대조했습니다."
            return replace(lookup, findings=(Finding.of(Code.EARLIER_VERSION, message), *lookup.findings))
        message = (
            "어느 때의 구법인지 알 수 없어 확인하지 못했습니다. '(공포일 법률 제○호로 개정되기 전의 것)'을 적으십시오."
        )
        return Lookup(self._ref, (Finding.of(Code.VERSION_UNSPECIFIED, message),))

    def in_named_version(self, laws: tuple[Law, ...], claim: VersionClaim) -> Lookup:
        edition = edition_named(self._corpus, laws, claim)
        if edition.law is None or not edition.versions:
            return Lookup(self._ref, edition.findings)
        lookup = self._printed(edition.law, edition.versions[0])
        if lookup.is_faulty:
            others = (self._printed(edition.law, version) for version in edition.versions[1:])
            lookup = next((other for other in others if not other.is_faulty), lookup)
        # A short name defined beside an old version goes on being used for the law at other times.
        name = self._citation.written_law
        by_short_name = self._citation.basis is Basis.INHERITED and name and not name.startswith(_OLD_OR_SAME)
        if by_short_name and lookup.findings and lookup.findings[0].code in _OF_ANOTHER_TIME:
            message = f"‘{name}’을 정의한 곳에 적힌 판과 대조하면 맞지 않습니다. {lookup.findings[0].message}"
            return Lookup(self._ref, (*edition.findings, Finding.of(Code.VERSION_UNSPECIFIED, message)))
        return replace(lookup, findings=(*edition.findings, *lookup.findings))

    def _last_under_cited_name(self, law: Law, until: Version) -> Version | None:
        key = name_key(self._ref.law)
        earlier = (
            each for each in reversed(law.versions) if each.promulgated <= until.promulgated and not each.repeals
        )
        return next((version for version in earlier if name_key(version.name) == key), None)

    def _in_force(self, law: Law) -> Lookup:
        corpus, ref = self._corpus, self._ref
        match provision := corpus.provision(law, self._number, self._as_of):
            case InForce():
                return self._with_notes(law, provision)
            case Deleted():
                finding = absences.deleted(ref, provision.on)
            case NotYetInForce():
                finding = absences.not_yet_in_force(ref.authority, provision.version, provision.starts)
            case Repealed():
                finding = absences.repealed(ref, provision.by)
            case Absent(version=version) if article := self._numbered_on(version):
                return self._compared(law, version, article, self._as_of)
            case Absent():
                finding = self._absent(law, provision.version)
                if is_outdated(corpus, self._as_of) and follows(
                    self._number, corpus.numbers_printed(provision.version)
                ):
                    finding = absences.outdated(corpus, finding)
            case NotHeld():
                finding = Finding.of(Code.VERSION_NOT_HELD, provision.reason)
            case _:
                assert_never(provision)
        return Lookup(ref, (finding,))

    def _with_notes(self, law: Law, provision: InForce) -> Lookup:
        lookup = self._compared(law, provision.version, provision.article, self._as_of)
        if provision.doubt and lookup.is_faulty:
            rivals = (self._compared(law, provision.version, each, self._as_of) for each in provision.rivals if each)
            lookup = next((rival for rival in rivals if not rival.is_faulty), lookup)
        found = lookup.found
        if not isinstance(found, FoundArticle):
            return lookup
        doubt = provision.doubt_at(found.ref.pinpoint)
        notes = (
            *((Finding.of(Code.VERSION_DOUBTFUL, doubt),) if doubt else ()),
            *pending_amendments(self._corpus, found, self._as_of),
            *transitional_rules(self._corpus, found, self._as_of),
        )
        return replace(lookup, findings=(*lookup.findings, *notes)) if notes else lookup

    def _printed(self, law: Law, version: Version) -> Lookup:
        article = self._corpus.article(version, self._number) or self._numbered_on(version)
        ref = replace(self._ref, law=version.name)
        if article is None:
            return Lookup(ref, (self._absent(law, version),))
        if article.deleted:
            return Lookup(ref, (absences.deleted(ref, max(article.amended, default=None)),))
        return self._compared(law, version, article, version.effective)

    def _numbered_on(self, version: Version) -> Article | None:
        """A few old laws number their first 부칙 on from the 본칙, and its articles are cited like any other."""
        articles = next((addendum.articles for addendum in self._corpus.addenda(version)[:1]), ())
        if not articles or articles[0].number.number <= 1:
            return None
        return next((article for article in articles if article.number == self._number), None)

    def _absent(self, law: Law, version: Version) -> Finding:
        if self._ref.article is None:
            return Finding.of(Code.CITATION_INCOMPLETE, "몇 조인지 알 수 없어 확인하지 못했습니다.")
        if not any(number.number for number in self._corpus.numbers_printed(version)):
            return Finding.of(
                Code.SOURCE_INCOMPLETE, f"자료에 있는 본문({act_of(version)})에 조문이 실려 있지 않습니다."
            )
        return absences.absent(self._corpus, law, version, self._ref, self._citation.title)

    def _compared(self, law: Law, version: Version, article: Article, stood_on: date) -> Lookup:
        corpus, citation, ref = self._corpus, self._citation, replace(self._ref, law=version.name)
        located = locate(article, ref, citation.sentence_part)
        findings = [
            absences.in_time(corpus, law, version, ref, finding)
            if located.place is None and finding.code in _MISSING_PLACES
            else finding
            for finding in located.findings
        ]
        if located.may_be_new and is_outdated(corpus, stood_on):
            findings = [absences.outdated(corpus, each) if each.level is Level.FAULT else each for each in findings]
        place = located.place or WHOLE
        found = FoundArticle(replace(ref, pinpoint=place), law, version, article)
        source = SourceText(
            str(found.ref),
            article.title,
            clipped(article.text(place)),
            statute_url(version, article.number),
            edition_of(version),
        )
        bracket, check = (citation.title, check_title) if citation.title else (citation.label, check_label)
        if bracket and (differs := check(corpus, found, bracket)):
            related = ref.article and absences.same_number_in_family(corpus, version, ref, bracket)
            findings.append(
                replace(differs, suggestion=related) if related and differs.level is Level.FAULT else differs
            )
        if located.place is None:
            return Lookup(ref, tuple(findings), source=source)
        findings += (strike_finding(each) for each in strikes(corpus, law, article, stood_on) if each.touches(place))
        findings += check_events(corpus, found, citation.events)
        confirmed = citation.title is not None and is_title_of(article, citation.title)
        return Lookup(ref, tuple(dict.fromkeys(findings)), found, source, title_confirmed=confirmed)
