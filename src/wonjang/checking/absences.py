"""Why a cited provision is not there: it never existed, was deleted, has not started, or the corpus cannot tell."""

from collections.abc import Iterator
from datetime import date

from msgspec.structs import replace

from wonjang.checking.codes import Code
from wonjang.checking.phrasing import act_of, with_particle
from wonjang.checking.pinpoints import locate
from wonjang.checking.report import Finding
from wonjang.checking.titles import is_title_of, titled
from wonjang.citations.names import SUBORDINATE_SUFFIXES
from wonjang.corpus.provisions import Revision
from wonjang.corpus.store import Corpus
from wonjang.law.dates import spell_date
from wonjang.law.refs import WHOLE, Numbered, StatuteRef
from wonjang.law.statutes import Article, Law, Version


def repealed(ref: StatuteRef, by: Version) -> Finding:
    message = f"{with_particle(ref.law, '은/는')} {spell_date(by.effective)} 폐지되었습니다({act_of(by)})."
    return Finding.of(
        Code.LAW_REPEALED, f"{message} 폐지 전의 법을 뜻한다면 '구'와 연혁을 적으십시오.", written=ref.law
    )


def deleted(ref: StatuteRef, on: date | None) -> Finding:
    message = f"{with_particle(ref.authority, '은/는')} {f'{spell_date(on)} 개정으로 ' if on else ''}삭제되었습니다."
    return Finding.of(Code.ARTICLE_DELETED, message, written=str(ref.authority), source_says="삭제")


def not_yet_in_force(ref: StatuteRef, version: Version, starts: date) -> Finding:
    message = f"{with_particle(ref, '은/는')} 그때에는 아직 시행 전이며, {spell_date(starts)}부터 시행됩니다({act_of(version)})."
    return Finding.of(Code.NOT_YET_IN_FORCE, message, written=str(ref), source_says=f"{spell_date(starts)} 시행")


def absent(corpus: Corpus, law: Law, version: Version, ref: StatuteRef, title: str | None) -> Finding:
    """For an article that this version does not print."""
    assert ref.article
    history = corpus.history(law, ref.article)
    suggestion = likely_article(corpus, version, ref, title)
    if dropped := [each for each in history if not each.article and each.version.promulgated <= version.promulgated]:
        message = f"{with_particle(ref.authority, '은/는')} 예전에 있었으나 개정({act_of(dropped[-1].version)})으로 없어졌습니다."
        return Finding.of(Code.ARTICLE_DELETED, message, written=str(ref.authority), suggestion=suggestion)
    if coming := _first_with(history, ref, after=version):
        return not_yet_in_force(ref.authority, coming.version, coming.starts)
    last = max(corpus.numbers_printed(version), default=None)
    extent = f"마지막 조문은 {last.spell('조')}입니다" if last and last < ref.article else None
    message = f"{ref.law}({act_of(version)})에는 {with_particle(ref.article.spell('조'), '이/가')} 없습니다."
    message += f" {extent}." if extent else ""
    return Finding.of(
        Code.ARTICLE_NOT_FOUND, message, written=str(ref.authority), source_says=extent, suggestion=suggestion
    )


def in_time(corpus: Corpus, law: Law, version: Version, ref: StatuteRef, finding: Finding) -> Finding:
    """A missing 항, 호 or 목 that another version of the article has is early or late, and not invented."""
    assert ref.article
    history = corpus.history(law, ref.article)
    if coming := _first_with(history, ref, after=version):
        return not_yet_in_force(ref, coming.version, coming.starts)
    earlier = [each for each in history if each.version.promulgated < version.promulgated and _has(each.article, ref)]
    if not earlier:
        return finding
    message = f"{finding.message} 예전 본문({act_of(earlier[-1].version)})에는 있었습니다."
    return replace(finding, code=Code.CLAUSE_DELETED, message=message)


def outdated(corpus: Corpus, finding: Finding) -> Finding:
    message = (
        f"{finding.message} 다만 자료가 {spell_date(corpus.date)} 기준이어서, 그 뒤의 개정으로 생겼을 수 있습니다."
    )
    return Finding.of(Code.CORPUS_OUTDATED, message, written=finding.written, suggestion=finding.suggestion)


def likely_article(corpus: Corpus, version: Version, ref: StatuteRef, title: str | None) -> str | None:
    """By its title; or a 가지 read as a 항; or the same number in a related law."""
    number = ref.article
    assert number
    if title and (other := titled(corpus.articles(version), title)):
        return str(StatuteRef(ref.law, other.number))
    trunk = corpus.article(version, Numbered(number.number)) if number.branch and ref.pinpoint == WHOLE else None
    as_paragraph = StatuteRef(ref.law, Numbered(number.number), replace(WHOLE, paragraph=number.branch))
    if trunk and trunk.within(as_paragraph.pinpoint):
        return str(as_paragraph)
    return same_number_in_family(corpus, version, ref, title)


def same_number_in_family(corpus: Corpus, version: Version, ref: StatuteRef, title: str | None) -> str | None:
    """A rule of a 시행령 is often put down to its Act, and the reverse."""
    number = ref.article
    assert number
    for name, article in _in_family(corpus, ref.law, number, version.effective):
        if _has(article, ref) and (is_title_of(article, title) if title else number.branch):
            return str(replace(ref, law=name))
    return None


def _in_family(corpus: Corpus, name: str, number: Numbered, day: date) -> Iterator[tuple[str, Article]]:
    act = name.rpartition(" ")[0] if name.endswith(SUBORDINATE_SUFFIXES) else name
    for relative in (act, *(f"{act} {suffix}" for suffix in SUBORDINATE_SUFFIXES)):
        law = corpus.law_on(relative, day) if relative != name else None
        version = corpus.version_on(law, day) if law else None
        if isinstance(version, Version) and (article := corpus.article(version, number)):
            yield version.name, article


def _first_with(history: tuple[Revision, ...], ref: StatuteRef, after: Version) -> Revision | None:
    return next(
        (each for each in history if each.version.promulgated > after.promulgated and _has(each.article, ref)), None
    )


def _has(article: Article | None, ref: StatuteRef) -> bool:
    return article is not None and not article.deleted and locate(article, ref, None).place is not None
