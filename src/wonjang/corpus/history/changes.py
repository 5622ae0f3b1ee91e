"""Dates each change to an article, from the words that changed and the 부칙 of the act that changed them."""

from collections.abc import Callable, Iterator
from datetime import date

from msgspec import Struct

from wonjang.corpus.history.chronicle import Act, Chronicle
from wonjang.corpus.history.commencement import EVERYWHERE, Place, Stage
from wonjang.corpus.history.lineage import NO_TEXT
from wonjang.corpus.schema import article_key
from wonjang.law.refs import WHOLE, Numbered, Pinpoint
from wonjang.law.statutes import Article

UNKNOWN_DAY = date.max


class Change(Struct, frozen=True):
    """What the version of `acts[index]` made of an article. None of it holds before `earliest`, and all from `latest`."""

    index: int
    article: Article | None
    earliest: date
    latest: date
    last_to_start: Act  # that act, or an earlier one whose own text is not held

    @property
    def living(self) -> Article | None:
        return self.article if self.article and not self.article.deleted else None


def changes_to(number: Numbered, chronicle: Chronicle, read: Callable[[int], Article]) -> Iterator[Change]:
    """Leaves out printings that differ only in spaces or notes."""
    before: Article | None = None
    for index, text_id in chronicle.changes.get(article_key(number), ()):
        article = None if text_id == NO_TEXT else read(text_id)
        if places := differences(before, article):
            authors = _authors(chronicle.acts, index, article)
            days = {day: act for act in authors for day in days_for(act, number, places)}
            yield Change(index, article, min(days), max(days), days[max(days)])
        before = article


def _authors(acts: tuple[Act, ...], index: int, article: Article | None) -> tuple[Act, ...]:
    """Those who may have made a change first seen at `index`: that act, and the ones just before it that are not held."""
    first = index
    while first and not acts[first - 1].serial:
        first -= 1
    suspects = acts[first : index + 1]
    if len(suspects) == 1 or article is None:
        return suspects
    noted = tuple(act for act in suspects if act.promulgated in article.amended)
    named = tuple(act for act in suspects if any(place != EVERYWHERE for _, place in _stages_of(act, article.number)))
    if first:
        return (*noted, *named) if noted else suspects
    # Nothing earlier is held. An article is as old as the law, unless a note or a 부칙 tells of a later change.
    return (acts[0], *noted, *named)


def _stages_of(act: Act, number: Numbered) -> list[tuple[Stage, Place]]:
    return [(stage, place) for stage in act.stages for place in stage.places if place.first <= number <= place.last]


def days_for(act: Act, number: Numbered, changed: tuple[Pinpoint, ...] = (WHOLE,)) -> set[date]:
    """The days on which the act's changes at those places of an article start."""
    stages = _stages_of(act, number)
    if not stages:
        return {act.starts}
    days = set()
    for pinpoint in changed:
        touching = [
            (stage, at) for stage, at in stages if at.pinpoint.contains(pinpoint) or pinpoint.contains(at.pinpoint)
        ]
        for stage, _ in touching:
            days |= {stage.starts} if stage.starts else {act.promulgated, stage.at_latest or UNKNOWN_DAY}
        if not any(at.whole and at.pinpoint.contains(pinpoint) for _, at in touching):
            days.add(act.starts)
    return days


def differences(before: Article | None, after: Article | None) -> tuple[Pinpoint, ...]:
    """The places whose words differ."""
    if before is after:
        return ()
    if before is None or after is None:
        return tuple(clause.pinpoint for article in (before, after) if article for clause in article.clauses)
    old, new = set(before.clauses), set(after.clauses)
    old_words, new_words = ({(each.pinpoint, _letters(each.text)) for each in side} for side in (old - new, new - old))
    places = tuple({pinpoint for pinpoint, _ in old_words ^ new_words})
    return places or (() if _letters(before.title) == _letters(after.title) else (WHOLE,))


def _letters(text: str) -> str:
    return "".join(text.replace("·", "ㆍ").split())
