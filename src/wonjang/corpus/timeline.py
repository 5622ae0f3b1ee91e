"""Decides which text of an article is in force on a date, from what each act changed and when that change starts."""

from collections.abc import Callable, Iterator
from datetime import date

from msgspec import Struct, structs

from wonjang.corpus.chronicle import NO_TEXT, Act, Chronicle
from wonjang.corpus.commencement import EVERYWHERE
from wonjang.corpus.provisions import Absent, Deleted, InForce, NotHeld, NotYetInForce, Provision, Repealed, Revision
from wonjang.corpus.schema import article_key
from wonjang.law.dates import spell_date
from wonjang.law.refs import WHOLE, Numbered, Pinpoint
from wonjang.law.statutes import Article, Law, Version

UNKNOWN_DAY = date.max


class Change(Struct, frozen=True):
    """What the version of `acts[index]` made of an article. None of it holds before `earliest`, and all from `latest`."""

    index: int
    article: Article | None
    earliest: date
    latest: date


class Timeline:
    """Each version holds every change promulgated up to it, whether or not that change has started."""

    def __init__(self, law: Law, chronicle: Chronicle, read: Callable[[int], Article]) -> None:
        self.law, self.chronicle, self._acts, self._read = law, chronicle, chronicle.acts, read
        by_serial = {version.serial: version for version in law.versions}
        self._versions = {index: by_serial[act.serial] for index, act in enumerate(self._acts) if act.serial}
        self._first_held = min(self._versions)

    def version_at(self, index: int) -> Version:
        return self._versions[index]

    def version_on(self, day: date) -> Version | NotHeld:
        """The last version to have been promulgated of those that have started, under the name it then had."""
        index = self._last_started(day)
        if index is None:
            return self._before_history(day)
        if index not in self._versions:
            return self._not_held(self._acts[index], day)
        return self._named_on(index, day)

    def provision(self, number: Numbered, day: date) -> Provision:
        index = self._last_started(day)
        if index is None and not (self.chronicle.from_birth and self._first_held == 0):
            return self._before_history(day, number)
        if index is not None and index not in self._versions:
            return self._not_held(self._acts[index], day)
        if index is not None and self._versions[index].repeals:
            return Repealed(self._versions[index])
        for act in self._acts[0 if index is None else index + 1 :]:
            if not act.serial and min(_days_for(act, number, (WHOLE,))) <= day:
                return self._not_held(act, day)
        if number.number and not any(self.chronicle.changes):
            return NotHeld(f"자료에 있는 {self.law.name} 본문은 조로 나뉘어 있지 않습니다.")
        provision = self._decide(number, day, index)
        if isinstance(provision, InForce) and not provision.article.text():
            return NotHeld("자료에 조 번호만 있고 본문이 없습니다. 다른 조로 옮겨졌거나 삭제된 조문일 수 있습니다.")
        return provision

    def history(self, number: Numbered) -> tuple[Revision, ...]:
        return tuple(
            Revision(self._versions[change.index], change.article, change.earliest) for change in self.changes(number)
        )

    def changes(self, number: Numbered) -> Iterator[Change]:
        """Leaves out printings that differ only in spaces or notes."""
        before: Article | None = None
        for index, text_id in self.chronicle.changes.get(article_key(number), ()):
            article = None if text_id == NO_TEXT else self._read(text_id)
            if places := _differences(before, article):
                days = [day for act in self._authors(index, before, article) for day in _days_for(act, number, places)]
                yield Change(index, article, min(days), max(days))
            before = article

    def _authors(self, index: int, before: Article | None, after: Article | None) -> list[Act]:
        """The acts that may have made a change first seen at `index`: its own, and those just before it that are not held."""
        first = index
        while first and not self._acts[first - 1].serial:
            first -= 1
        acts = list(self._acts[first : index + 1])
        if len(acts) == 1 or after is None:
            return acts
        noted = [act for act in acts if act.promulgated in after.amended]
        if first:
            return noted if noted and before else acts
        # Nothing earlier is held. An article is as old as the law, unless a note or a 부칙 tells of a later change.
        named = [
            act
            for act in acts
            if any(
                place != EVERYWHERE and place.first <= after.number <= place.last
                for stage in act.stages
                for place in stage.places
            )
        ]
        return [acts[0], *noted, *named]

    def _decide(self, number: Numbered, day: date, index: int | None) -> Provision:
        changes = list(self.changes(number))
        count = next((at for at, change in enumerate(changes) if change.latest > day), len(changes))
        # A change that never settles is overtaken by a later one that did.
        for at in range(count, len(changes)):
            if changes[at].latest <= day and all(each.earliest <= day for each in changes[count:at]):
                count = at + 1
        settled, unsettled = changes[count - 1] if count else None, changes[count:]
        begun = [change for change in unsettled if change.earliest <= day]
        base = settled.article if settled else None
        if unsettled and unsettled[0].earliest > day and (base is None or base.deleted):
            begun = []  # an amendment to an article that has not started waits for it
        if not settled and unsettled and unsettled[0].index == self._first_held and not self._is_new(unsettled[0], day):
            return self._not_held_before(unsettled[0], day)
        if begun and (doubtful := self._doubtful(settled, begun, unsettled[0], day, index)):
            return doubtful
        if settled and base and not base.deleted:
            return InForce(base, self._printing(settled, unsettled, day, index))
        if settled and base:
            return Deleted(self._printing(settled, unsettled, day, index), max(base.amended, default=None))
        for change in unsettled:
            if change.article and not change.article.deleted:
                return NotYetInForce(change.article, self._versions[change.index], change.earliest)
        return self._before_history(day) if index is None else Absent(self._named_on(index, day))

    def _is_new(self, first: Change, day: date) -> bool:
        """Whether no text came before the first one held, or that one has at least begun."""
        if first.earliest <= day and (self._first_held == 0 or first.latest == UNKNOWN_DAY):
            return True
        return self._first_held == 0 and self.chronicle.from_birth

    def _doubtful(
        self, settled: Change | None, begun: list[Change], cause: Change, day: date, index: int | None
    ) -> InForce | None:
        candidates = [settled, cause, *begun]
        living = [each for each in candidates if each and each.article and not each.article.deleted]
        if not living:
            return None
        shown = next(
            (each for each in reversed(living) if each.earliest <= day and (each is cause or cause.earliest <= day)),
            living[0],
        )
        assert shown.article
        version = self._versions[cause.index]
        act = f"{version.kind} 제{version.act_number}호({spell_date(version.promulgated)} 공포)"
        if cause.earliest > day:
            doubt = f"{act}의 개정은 아직 시행 전인데 그 뒤에 공포된 개정이 먼저 시행되어, 기준일의 문언과 똑같은 공포본이 없습니다."
        elif cause.latest == UNKNOWN_DAY:
            doubt = (
                f"{act}의 부칙이 이 조문의 시행일을 따로 정하였으나 그 날짜를 확정할 수 없습니다. 부칙을 확인하십시오."
            )
        else:
            span = f"{spell_date(cause.earliest)}부터 {spell_date(cause.latest)}까지"
            doubt = f"{act}에 실린 이 조문은 {span} 나누어 시행되어, 기준일에는 일부만 시행 중일 수 있습니다. 부칙을 확인하십시오."
        rivals = tuple(each.article if each else None for each in candidates if each is not shown)
        return InForce(shown.article, self._versions[shown.index], doubt, rivals)

    def _printing(self, settled: Change, unsettled: list[Change], day: date, index: int | None) -> Version:
        """The last version that has started and prints that text."""
        last = min(unsettled[0].index - 1 if unsettled else len(self._acts), -1 if index is None else index)
        started = (at for at in range(last, settled.index, -1) if at in self._versions and self._acts[at].starts <= day)
        return self._named_on(next(started, settled.index), day)

    def _named_on(self, index: int, day: date) -> Version:
        """A version bears a new name as soon as that is promulgated."""
        version, name = self._versions[index], None
        for at in range(index, -1, -1):
            if earlier := self._versions.get(at):
                if name and earlier.name != name:
                    break
                name = earlier.name if self._acts[at].starts <= day else None
                if name and at < index and name != version.name:
                    return structs.replace(version, name=name)
        return version

    def _last_started(self, day: date) -> int | None:
        return next((at for at in range(len(self._acts) - 1, -1, -1) if self._acts[at].starts <= day), None)

    def _before_history(self, day: date, number: Numbered | None = None) -> NotHeld | NotYetInForce:
        first = self._versions[self._first_held]
        if number and self.chronicle.from_birth and (change := next(self.changes(number), None)) and change.article:
            return NotYetInForce(change.article, self._versions[change.index], change.earliest)
        return NotHeld(
            f"{spell_date(day)} 당시의 {self.law.name} 본문은 자료에 없습니다. "
            f"자료에 있는 가장 오래된 본문은 {spell_date(first.effective)} 시행본입니다."
        )

    def _not_held(self, act: Act, day: date) -> NotHeld:
        return NotHeld(
            f"{spell_date(day)} 당시 시행 중이던 {self.law.name} 본문"
            f"(제{act.number}호, {spell_date(act.promulgated)} 공포)이 자료에 없습니다."
        )

    def _not_held_before(self, change: Change, day: date) -> NotHeld:
        when = (
            "시행일을 확정할 수 없고" if change.latest == UNKNOWN_DAY else f"{spell_date(change.latest)}부터 시행되고"
        )
        return NotHeld(f"자료에 있는 이 조문은 {when}, {spell_date(day)} 당시의 문언은 자료에 없습니다.")


def _days_for(act: Act, number: Numbered, changed: tuple[Pinpoint, ...]) -> set[date]:
    """The days on which the act's changes at those places of an article start."""
    named = [
        (stage.starts, place) for stage in act.stages for place in stage.places if place.first <= number <= place.last
    ]
    days = set()
    for pinpoint in changed:
        touching = [
            (day, place)
            for day, place in named
            if place.pinpoint.contains(pinpoint) or pinpoint.contains(place.pinpoint)
        ]
        for day, _ in touching:
            days |= {day} if day else {act.promulgated, UNKNOWN_DAY}
        if not any(place.whole and place.pinpoint.contains(pinpoint) for _, place in touching):
            days.add(act.starts)
    return days


def _differences(before: Article | None, after: Article | None) -> tuple[Pinpoint, ...]:
    """The places whose words differ."""
    if before is None or after is None:
        return () if before is after else tuple(clause.pinpoint for clause in (after or before).clauses)  # type: ignore[union-attr]
    old, new = (
        {(clause.pinpoint, "".join(clause.text.split())) for clause in each.clauses} for each in (before, after)
    )
    places = tuple({pinpoint for pinpoint, _ in old ^ new})
    return places or (() if before.title.split() == after.title.split() else (WHOLE,))
