"""Whether a provision was made, amended or brought into force when its bracket says."""

from collections.abc import Iterator, Sequence
from datetime import date

from wonjang.checking.amendments import changes_at
from wonjang.checking.codes import Code
from wonjang.checking.found import FoundArticle
from wonjang.checking.phrasing import with_particle
from wonjang.checking.report import Finding
from wonjang.citations.forms import DatedEvent, WrittenDate
from wonjang.corpus.store import Corpus
from wonjang.law.dates import spell_date
from wonjang.law.refs import WHOLE

MOST_SHOWN = 4


def check_events(corpus: Corpus, found: FoundArticle, events: Sequence[DatedEvent]) -> Iterator[Finding]:
    """Never a fault: the held history may have gaps, and a 부칙 can set dates of its own."""
    for event in events:
        days = sorted(_days_of(corpus, found, event))
        if any(_falls_on(event.when, day) for day in days):
            continue
        written = _spell(event.when)
        what = with_particle(f"{f'{event.event}일' if event.event else '날짜'}({written})", "을/를")
        nearest = sorted(sorted(days, key=lambda day: abs(day.year - event.when.year))[:MOST_SHOWN])
        known = ", ".join(map(spell_date, nearest)) + (" 등" if len(days) > len(nearest) else "")
        message = f"괄호에 적은 {what} {'이 법령' if event.of_law else '이 조문'}의 연혁에서 찾지 못했습니다."
        message += f" 자료에서 확인되는 날짜는 {known}입니다." if days else ""
        yield Finding.of(Code.FIELD_UNCONFIRMED, message, written=written)


def _days_of(corpus: Corpus, found: FoundArticle, event: DatedEvent) -> set[date]:
    law, article = found.law, found.article
    if event.of_law:
        return {act.starts for act in corpus.acts(law)} | {version.effective for version in law.versions}
    history = corpus.history(law, article.number)
    # The first held text only shows that the article was there by then.
    changes = [each for each in changes_at(history, WHOLE) if each.version != law.versions[0]]
    amended = {*article.amended, *(each.version.promulgated for each in changes)}
    born = {corpus.acts(law)[0].promulgated}
    match event.event:
        case "제정":
            return born
        case "개정":
            return amended
        case "신설":
            first = changes_at(history, found.ref.pinpoint)[:1]
            return {each.version.promulgated for each in first if each.version != law.versions[0]} or set(
                article.amended
            )
        case "공포":
            return amended | born | {found.version.promulgated}
    # 법제처 heads every article with the start of the law's latest text.
    starts = {each.starts for each in changes} | {found.version.effective}
    if not history or history[0].version == law.versions[0]:
        starts |= {act.starts for act in corpus.acts(law) if act.promulgated in amended | born}
    return starts if event.event else starts | amended | born


def _falls_on(when: WrittenDate, day: date) -> bool:
    return when.year == day.year and when.month in (0, day.month) and when.day in (0, day.day)


def _spell(when: WrittenDate) -> str:
    return (
        " ".join(f"{part}." for part in (when.year, when.month, when.day) if part) if when.month else f"{when.year}년"
    )
