"""Looks up a 부칙, which a law has many of, and a 별표 or 별지, whose content is not held."""

from collections.abc import Sequence
from datetime import date

from msgspec.structs import replace

from wonjang.checking.amendments import strike_finding
from wonjang.checking.codes import Code
from wonjang.checking.editions import edition_named, identify_act, spell_act
from wonjang.checking.found import FoundArticle
from wonjang.checking.lookup import Lookup, is_outdated
from wonjang.checking.phrasing import clipped, with_particle
from wonjang.checking.pinpoints import locate
from wonjang.checking.report import Finding, SourceText
from wonjang.citations.forms import Act, StatuteCitation, VersionClaim
from wonjang.corpus.articles import UNNUMBERED
from wonjang.corpus.links import statute_url
from wonjang.corpus.store import Corpus
from wonjang.corpus.treatment import Strike
from wonjang.law.refs import WHOLE, Numbered, StatuteRef
from wonjang.law.statutes import Addendum, Article, Law, Version


def look_up_addendum(
    corpus: Corpus, laws: Sequence[Law], law: Law, citation: StatuteCitation, ref: StatuteRef, as_of: date
) -> Lookup:
    """구 A법(…로 개정된 것) 부칙 means the 부칙 of that act."""
    act = citation.addendum_of or (citation.version.after if citation.version else None)
    if act:
        return _of_act(corpus, laws, citation, ref, act)
    version = _version_cited(corpus, laws, law, citation.version, as_of)
    addenda = corpus.addenda(version) if version else ()
    if version is None or not addenda:
        return _not_held(ref)
    if len(addenda) == 1 and citation.version is None:
        return _within(corpus, law, version, addenda[0], citation, ref)
    having = [each for each in addenda if (article := _article(each, ref)) and locate(article, ref, None).place]
    if (
        len(having) == 1
        and citation.version is None
        and (lookup := _within(corpus, law, version, having[0], citation, ref)).found
    ):
        message = f"어느 부칙인지 적혀 있지 않아, 그 조항이 있는 유일한 부칙({_name(having[0])})과 대조했습니다."
        return replace(lookup, findings=(Finding.of(Code.ADDENDUM_AMBIGUOUS, message), *lookup.findings))
    if having:
        message = f"그 조항이 있는 부칙이 {len(having)}개입니다. 어느 개정의 부칙인지 공포일과 공포번호를 적으십시오."
        return Lookup(ref, (Finding.of(Code.ADDENDUM_AMBIGUOUS, message),))
    numbers = [article.number.number for each in addenda for article in each.articles]
    far_past = ref.article and ref.article.number > max(numbers) + (10 if is_outdated(corpus, as_of) else 0)
    if far_past and citation.version is None:
        message = f"{version.name}의 부칙 {len(addenda)}개 어디에도 그런 조문이 없습니다."
        return Lookup(ref, (Finding.of(Code.ARTICLE_NOT_FOUND, message, written=str(ref)),))
    return _not_held(ref)


def look_up_annex(corpus: Corpus, law: Law, citation: StatuteCitation, ref: StatuteRef, as_of: date) -> Lookup:
    version = _version_cited(corpus, corpus.laws_named(ref.law), law, citation.version, as_of)
    listed = [annex for annex in corpus.annexes(version) if annex.part is ref.part] if version else []
    annex = next(
        (each for each in listed if each.number == ref.article or (ref.article is None and len(listed) == 1)), None
    )
    subject = with_particle(ref.authority, "은/는")
    if annex and annex.text:
        message = f"{subject} 있습니다({annex.title}). 표의 내용은 대조하지 않았으니 원문과 견주어 보십시오."
        source = SourceText(str(ref.authority), annex.title, clipped(annex.text), annex.url)
        return Lookup(ref, (Finding.of(Code.TEXT_NOT_COMPARED, message),), source=source)
    if annex:
        message = f"{subject} 목록에 있으나({annex.title}), 내용은 첨부파일로만 공개되어 확인하지 못했습니다."
        return Lookup(
            ref,
            (Finding.of(Code.ANNEX_NOT_HELD, message),),
            source=SourceText(str(ref.authority), annex.title, "", annex.url),
        )
    missing = (
        f"자료의 {ref.part.value} 목록({len(listed)}개)에 없습니다" if listed else "자료에 없어 확인하지 못했습니다"
    )
    return Lookup(ref, (Finding.of(Code.ANNEX_NOT_HELD, f"{subject} {missing}."),))


def _version_cited(
    corpus: Corpus, laws: Sequence[Law], law: Law, claim: VersionClaim | None, as_of: date
) -> Version | None:
    if claim is not None:
        return next(iter(edition_named(corpus, laws, claim).versions), None)
    version = corpus.version_on(law, as_of)
    return version if isinstance(version, Version) else None


def _of_act(corpus: Corpus, laws: Sequence[Law], citation: StatuteCitation, ref: StatuteRef, written: Act) -> Lookup:
    known, findings = identify_act(corpus, laws, written)
    if known is None:
        return Lookup(ref, findings) if findings else _not_held(ref)
    # A later act can amend a 부칙, so the last printing is tried as well as the first.
    later = [each for each in known.law.versions if each.promulgated >= known.act.promulgated and not each.repeals]
    lookup = _not_held(ref)
    for version in dict.fromkeys((*later[:1], *later[-1:])):
        if addendum := corpus.addendum_of(version, known.act.number):
            lookup = _within(corpus, known.law, version, addendum, citation, ref)
            if lookup.found:
                break
    return replace(lookup, findings=(*findings, *lookup.findings))


def _within(
    corpus: Corpus, law: Law, version: Version, addendum: Addendum, citation: StatuteCitation, ref: StatuteRef
) -> Lookup:
    article, name = _article(addendum, ref), f"{ref.law} 부칙({_name(addendum)})"
    located = locate(article, ref, citation.sentence_part) if article else None
    abridged = addendum.amending_law or any("생략" in each.text() for each in addendum.articles)
    if abridged and not (article and located and located.place and "생략" not in article.text(located.place)[:30]):
        message = f"{name}은 일부가 생략된 채 실려 있어 그 조항을 확인하지 못했습니다."
        return Lookup(ref, (Finding.of(Code.SOURCE_INCOMPLETE, message),))
    if article is None or located is None:
        return Lookup(ref, (Finding.of(Code.ARTICLE_NOT_FOUND, f"{name}에는 그런 조문이 없습니다.", written=str(ref)),))
    place = located.place or WHOLE
    source = SourceText(str(ref), article.title, clipped(article.text(place)), statute_url(version), _name(addendum))
    found = FoundArticle(replace(ref, pinpoint=place), law, version, article) if located.place else None
    downs = corpus.graph.strike_downs(law, article.number, addendum.act_number)
    struck = (strike_finding(strike) for down in downs if (strike := Strike(down, amended_since=False)).touches(place))
    return Lookup(ref, (*located.findings, *struck), found, source)


def _article(addendum: Addendum, ref: StatuteRef) -> Article | None:
    """A short 부칙 has only 항, and writers call them 조 as often as not."""
    articles = {article.number: article for article in addendum.articles}
    if ref.article is None:
        whole = tuple(clause for article in addendum.articles for clause in article.clauses)
        return articles.get(UNNUMBERED) or (Article(UNNUMBERED, "", whole) if ref.pinpoint == WHOLE and whole else None)
    if ref.article in articles or list(articles) != [UNNUMBERED]:
        return articles.get(ref.article)
    undivided = articles[UNNUMBERED]
    clauses = undivided.within(replace(WHOLE, paragraph=ref.article.number))
    if not clauses and ref.article == Numbered(1):
        clauses = undivided.clauses
    return Article(ref.article, "", clauses) if clauses else None


def _name(addendum: Addendum) -> str:
    return spell_act(Act(addendum.promulgated, None, addendum.act_number))


def _not_held(ref: StatuteRef) -> Lookup:
    return Lookup(ref, (Finding.of(Code.ADDENDUM_NOT_HELD, "그 부칙이 자료에 없어 확인하지 못했습니다."),))
