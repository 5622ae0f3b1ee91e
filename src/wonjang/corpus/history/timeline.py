"""Decides which text of an article is in force on a date, from what each act changed and when that change starts."""

from collections.abc import Callable
from datetime import date
from functools import cached_property

from msgspec import structs

from wonjang.corpus.history.changes import UNKNOWN_DAY, Change, changes_to, days_for, differences
from wonjang.corpus.history.chronicle import Act, Chronicle
from wonjang.corpus.history.commencement import EVERYWHERE
from wonjang.corpus.history.lapses import lapsed
from wonjang.corpus.history.windows import Window
from wonjang.corpus.official import is_consolidated
from wonjang.corpus.provisions import Absent, Deleted, InForce, NotHeld, NotYetInForce, Provision, Repealed
from wonjang.corpus.schema import article_number
from wonjang.law.dates import FIRST_CONSTITUTION, FRESH_FOR, spell_date
from wonjang.law.refs import Numbered
from wonjang.law.statutes import Article, Law, Version


class Timeline:
    """One law through time. `read` gives the article with a text id, and `printed` the one in a version."""

    def __init__(
        self,
        law: Law,
        chronicle: Chronicle,
        read: Callable[[int], Article],
        printed: Callable[[Version, Numbered], Article | None],
    ) -> None:
        self.law, self.chronicle, self._acts, self._read, self._printed = law, chronicle, chronicle.acts, read, printed
        by_serial = {version.serial: version for version in law.versions}
        self.versions = {index: by_serial[act.serial] for index, act in enumerate(self._acts) if act.serial}
        self._first_held = min(self.versions)
        self._repeals = [index for index, version in self.versions.items() if version.repeals]
        # The source holds a few laws of the colonial and military governments, and not their repeal.
        last = self._acts[-1].promulgated
        self._known_until = chronicle.known_until or (
            last if last < FIRST_CONSTITUTION and law.id.isdecimal() else None
        )
        self._is_traced = not is_consolidated(self.versions[self._first_held])
        self._staged = [index for index, act in enumerate(self._acts) if act.stages and not act.serial]

    @cached_property
    def numbers(self) -> tuple[Numbered, ...]:
        return tuple(map(article_number, self.chronicle.changes))

    def changes(self, number: Numbered) -> list[Change]:
        return list(changes_to(number, self.chronicle, self._read))

    def window_on(self, day: date) -> Window | None:
        covering = [window for window in self.chronicle.windows if window.covers(day)]
        return max(covering, key=lambda window: (window.starts, window.version.promulgated), default=None)

    def version_on(self, day: date) -> Version | NotHeld:
        """The last version to have been promulgated of those that have started, under the name that it then had."""
        if window := self.window_on(day):
            return window.version
        if not self._is_traced:
            return self._outside_windows(day)
        index = self._last_started(day)
        if index is None:
            return self._before_history(day)
        if index not in self.versions:
            return self._not_held(self._acts[index], day)
        omitted = self.chronicle.omissions.get(index)
        return self._named_on(omitted if omitted and self._acts[omitted].starts <= day else index, day)

    def provision(self, number: Numbered, day: date) -> Provision:
        provision = self._in_print(number, day)
        for lapse in self.chronicle.lapses:
            if (
                isinstance(provision, InForce)
                and lapse.last_day < day
                and lapse.place.first <= number <= lapse.place.last
            ):
                then = self._in_print(number, lapse.last_day)
                # A number that no article had on the last day is that of a new one.
                if isinstance(then, InForce | NotHeld) or lapse.place == EVERYWHERE:
                    provision = lapsed(provision, lapse, then if isinstance(then, InForce) else None)
        return provision

    def _in_print(self, number: Numbered, day: date) -> Provision:
        if window := self.window_on(day):
            provision = self._consolidated(window.version, number, day)
        else:
            provision = self._traced(number, day) if self._is_traced else self._outside_windows(day)
        if isinstance(provision, InForce) and not any(clause.text for clause in provision.article.clauses):
            return NotHeld("자료에 조 번호만 있고 본문이 없습니다. 다른 조로 옮겨졌거나 삭제된 조문일 수 있습니다.")
        if isinstance(provision, Absent) and number.number and not any(self.chronicle.changes):
            return NotHeld(f"자료에 있는 {self.law.name} 본문은 조로 나뉘어 있지 않습니다.")
        until = self._known_until
        if until and day - until > FRESH_FOR and not isinstance(provision, NotHeld):
            doubt = f"자료에 있는 {self.law.name} 본문은 {spell_date(until)} 당시의 것이어서, 그 뒤의 개정이나 폐지는 알 수 없습니다."
            return (
                InForce(provision.article, provision.version, doubt)
                if isinstance(provision, InForce)
                else NotHeld(doubt)
            )
        return provision

    def _consolidated(self, version: Version, number: Numbered, day: date) -> Provision:
        if version.repeals:
            return Repealed(version)
        if article := self._printed(version, number):
            return (
                Deleted(version, max(article.amended, default=None)) if article.deleted else InForce(article, version)
            )
        traced = self._traced(number, day) if self._is_traced else None
        return traced if isinstance(traced, NotYetInForce) else Absent(version)

    def _outside_windows(self, day: date) -> NotHeld:
        return NotHeld(f"{spell_date(day)} 당시 시행 중이던 {self.law.name} 본문이 자료에 없습니다.")

    def _traced(self, number: Numbered, day: date) -> Provision:
        index = self._last_started(day)
        if index is None and not self.chronicle.from_birth:
            return self._before_history(day)
        if index is not None and index not in self.versions:
            return self._not_held(self._acts[index], day)
        if index in self._repeals:
            return Repealed(self.versions[index])
        for at in self._staged:
            if (index is None or at > index) and min(days_for(self._acts[at], number)) <= day:
                return self._not_held(self._acts[at], day)
        return self._decide(self.changes(number), day, index)

    def _decide(self, changes: list[Change], day: date, index: int | None) -> Provision:
        count = _count_settled(changes, day)
        settled, unsettled = changes[count - 1] if count else None, changes[count:]
        standing = settled.living if settled else None
        if unsettled:
            cause = unsettled[0]
            if not settled and index is not None and self._hides_an_earlier_text(cause, day):
                when = spell_date(cause.latest)
                return NotHeld(
                    f"자료에 있는 이 조문은 {when}부터 시행되는 것이고, {spell_date(day)} 당시의 문언은 자료에 없습니다."
                )
            # An amendment to an article that has not started waits for it.
            begun = [each for each in unsettled if each.earliest <= day] if standing or cause.earliest <= day else []
            if begun and (doubtful := self._doubtful(settled, cause, begun, day)):
                return doubtful
        if settled and settled.article:
            article, version = self._printing(settled, settled.article, day, index)
            if standing:
                if crossed := self._crossed(changes[:count], version):
                    doubt = (
                        f"이 조문은 두 개정({_name(settled.last_to_start)}; {_name(crossed.last_to_start)})이 따로 고쳤고, "
                        "둘을 합친 공포본이 자료에 없습니다."
                    )
                    return InForce(article, version, doubt, (crossed.living,))
                return InForce(article, version, self._may_be_new(settled, article, day))
            return Deleted(version, max(article.amended, default=None))
        for change in unsettled:
            if change.living:
                # Where the early text is not held, all that is known is that the law itself had not started.
                return NotYetInForce(change.living, self.versions[change.index], change.earliest)
        return self._before_history(day) if index is None else Absent(self._named_on(index, day))

    def _crossed(self, settled: list[Change], shown: Version) -> Change | None:
        """A change made while the last one waited to start, if no version since shows what became of it."""
        crossed = max(settled, key=lambda change: change.index)
        is_open = crossed is not settled[-1] and shown.promulgated <= self._acts[crossed.index].promulgated
        return crossed if is_open else None

    def _hides_an_earlier_text(self, first: Change, day: date) -> bool:
        """The first text held has not wholly started, and whatever it replaces is not held."""
        if first.index != self._first_held or first.latest == UNKNOWN_DAY:
            return False
        return self._first_held > 0 or not (self.chronicle.from_birth or first.earliest <= day)

    def _may_be_new(self, settled: Change, article: Article, day: date) -> str | None:
        """A new article carries no note. So with no earlier text to compare, it looks like an old one."""
        if settled.index != self._first_held or not article.number.branch or article.amended:
            return None
        for act in self._acts[: self._first_held]:
            if act.starts > day:
                return (
                    f"제{act.number}호({spell_date(act.promulgated)} 공포)의 개정은 {spell_date(act.starts)}부터 시행되는데, "
                    "그 전의 본문이 자료에 없어 이 조문이 그 개정으로 신설된 것인지 알 수 없습니다."
                )
        return None

    def _doubtful(self, settled: Change | None, cause: Change, begun: list[Change], day: date) -> InForce | None:
        """Shows the newer text once it has begun to apply, and until then the older."""
        candidates = [*reversed(begun), settled] if cause.earliest <= day else [settled, cause, *begun]
        shown = next((each for each in candidates if each and each.living), None)
        if not (shown and shown.living):
            return None
        rivals = tuple(each.living if each else None for each in candidates if each is not shown)
        return InForce(shown.living, self._named_on(shown.index, day), _doubt(cause, day), rivals)

    def _printing(self, settled: Change, article: Article, day: date, index: int | None) -> tuple[Article, Version]:
        """The last version that has started and prints those words."""
        for at in range(index or 0, settled.index, -1):
            if at in self.versions and self._acts[at].starts <= day:
                printed = self._printed(self.versions[at], article.number)
                if printed and not differences(printed, article):
                    return printed, self._named_on(at, day)
        version = self._named_on(settled.index, day)
        # These words may have started ahead of the rest of their act.
        return article, structs.replace(version, effective=settled.latest) if version.effective > day else version

    def _named_on(self, index: int, day: date) -> Version:
        """Versions bear a new name from its promulgation, but the law takes it only when that act starts."""
        version, naming = self.versions[index], index
        for at in range(index - 1, -1, -1):
            if (earlier := self.versions.get(at)) and earlier.name != version.name:
                return structs.replace(version, name=earlier.name) if self._acts[naming].starts > day else version
            naming = at if earlier else naming
        return version

    def _last_started(self, day: date) -> int | None:
        """An amendment made while a repeal waited to start does not outlive it."""
        index = next((at for at in range(len(self._acts) - 1, -1, -1) if self._acts[at].starts <= day), None)
        for at in self._repeals:
            if index and at < index and self._acts[index].promulgated < self._acts[at].starts <= day:
                return at
        return index

    def _before_history(self, day: date) -> NotHeld:
        return NotHeld(
            f"{spell_date(day)} 당시의 {self.law.name} 본문은 자료에 없습니다. "
            f"자료에 있는 가장 오래된 본문은 {spell_date(self.versions[self._first_held].effective)} 시행본입니다."
        )

    def _not_held(self, act: Act, day: date) -> NotHeld:
        return NotHeld(f"{spell_date(day)} 당시 시행 중이던 {self.law.name} 본문({_name(act)})이 자료에 없습니다.")


def _count_settled(changes: list[Change], day: date) -> int:
    """How many of the changes are behind that day. One whose end is unknown is overtaken by a later one."""
    count = 0
    for at, change in enumerate(changes):
        if change.earliest > day or day < change.latest < UNKNOWN_DAY:
            break
        if change.latest <= day:
            count = at + 1
    return count


def _name(act: Act) -> str:
    return f"제{act.number}호, {spell_date(act.promulgated)} 공포"


def _doubt(cause: Change, day: date) -> str:
    act = f"이 조문의 제정 또는 개정({_name(cause.last_to_start)})"
    if cause.earliest > day:
        return (
            f"{act}은 아직 시행 전인데 그 뒤에 공포된 개정이 먼저 시행되어, 기준일의 문언과 똑같은 공포본이 없습니다."
        )
    if cause.latest == UNKNOWN_DAY:
        return f"{act}은 부칙이 시행일을 따로 정하였으나 그 날짜를 확정할 수 없습니다. 부칙을 확인하십시오."
    return f"{act}은 부칙에 따라 늦어도 {spell_date(cause.latest)}까지 시행되므로, 기준일에는 전부나 일부가 시행 전일 수 있습니다. 부칙을 확인하십시오."
