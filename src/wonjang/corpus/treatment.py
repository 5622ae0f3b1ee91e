"""Whether a decision or a provision still stands, given what later decisions did to it."""

import re
from collections.abc import Iterable, Iterator, Sequence
from datetime import date
from difflib import SequenceMatcher
from typing import TYPE_CHECKING

from msgspec import Struct

from wonjang.citations.written_dates import DATE, date_in
from wonjang.corpus.graph import Overruling, Ruling, StrikeDown
from wonjang.corpus.provisions import InForce
from wonjang.law.dates import spell_date
from wonjang.law.decisions import Decision
from wonjang.law.refs import CONSTITUTIONAL_COURT, SUPREME_COURT, WHOLE, Pinpoint
from wonjang.law.statutes import Article, Law

if TYPE_CHECKING:
    from wonjang.corpus.store import Corpus

_STILL_APPLIED = re.compile(r"(?:계속|잠정)\s?(?:적으로\s)?적용|적용된다")
_NOT_WORDING = re.compile(r"\s|(?<!\d)[.,]")
_PARTIAL = (Ruling.VOID_AS_READ, Ruling.ADVERSE)
# A respelling changes at most this many runs of at most this many letters, and no figure.
MOST_RESPELT = 3


class Strike(Struct, frozen=True):
    """A strike-down as it bears on one text of the article."""

    down: StrikeDown
    amended_since: bool
    compared: bool = True  # the struck text is held, so `amended_since` does not rest on the article's notes
    revisited: bool = False  # the legislature may have answered the ruling since, and kept these words
    later: bool = False  # the ruling came after the day that is asked about

    @property
    def place(self) -> Pinpoint:
        return self.down.struck.pinpoint

    def touches(self, pinpoint: Pinpoint) -> bool:
        return pinpoint.contains(self.place) or self.place.contains(pinpoint)

    def voids(self, pinpoint: Pinpoint, as_of: date) -> bool:
        """Whether nothing is left of that place. A portion, a reading or a text still applied calls only for a warning."""
        struck = self.down.struck
        if self.amended_since or not self.compared or struck.portion or struck.ruling in _PARTIAL:
            return False
        if struck.ruling is Ruling.NONCONFORMING and _STILL_APPLIED.search(struck.order):
            if self.revisited:
                return False
            deadline = re.search(DATE, struck.order.rpartition("합치")[2])
            last_day = date_in(deadline).as_date() if deadline else None
            if last_day is None or as_of <= last_day:
                return False
        return self.place.contains(pinpoint)

    def describe(self, alike: Sequence[Pinpoint] = ()) -> str:
        """`alike` are further places of the article to which the same happened."""
        struck = self.down.struck
        number = struck.article.spell("조") if struck.article.number else ""
        place = " ".join(filter(None, (struck.addendum and "부칙", number, ", ".join(map(str, (self.place, *alike))))))
        extent = " 중 일부" if struck.portion else "의 전부 또는 일부" if struck.ruling is Ruling.ADVERSE else ""
        what = f"{place}{extent}에 대하여 {struck.ruling.value} 결정"
        if self.amended_since:
            return f"개정 전의 {what}이 있었습니다({cite_decision(self.down.by)})."
        if self.later:
            return f"기준일 뒤에 {what}이 있었습니다({cite_decision(self.down.by)})."
        if self.revisited and struck.ruling is Ruling.NONCONFORMING:
            since = "그 뒤의 개정에서 이 부분의 문언은 그대로 남았습니다. 개선입법의 내용을 확인하십시오"
            return f"{what}이 있었고({cite_decision(self.down.by)}), {since}."
        since = (
            "그 뒤로 이 부분의 문언은 바뀌지 않았습니다"
            if self.compared
            else "그 뒤에 고쳐졌는지는 자료로 확인하지 못했습니다"
        )
        return f"{what}이 있었고({cite_decision(self.down.by)}), {since}."


def describe_all(strikes: Iterable[Strike]) -> str:
    """One sentence for the places that one ruling struck alike."""
    alike: dict[object, dict[Pinpoint, Strike]] = {}
    for each in strikes:
        struck = each.down.struck
        key = (
            each.down.by.id,
            struck.ruling,
            bool(struck.portion),
            each.place == WHOLE,
            each.amended_since,
            each.compared,
        )
        alike.setdefault(key, {})[each.place] = each
    return " ".join(places[first].describe(rest) for places in alike.values() for first, *rest in [list(places)])


def cite_decision(decision: Decision, kind: str | None = None, *, en_banc: bool | None = None) -> str:
    """In full, as courts write it: with the date and every merged number."""
    kind, lead = kind or decision.kind, decision.numbers[0]
    numbers = [str(lead)]
    for before, number in zip(decision.numbers, decision.numbers[1:], strict=False):
        numbers.append(str(number.serial) if (number.year, number.code) == (before.year, before.code) else str(number))
    pronounced = kind in (None, "판결") or decision.court == CONSTITUTIONAL_COURT
    day = decision.decided and f"{spell_date(decision.decided)}{' 선고' if pronounced else ' 자'}"
    bench = "전원합의체" if en_banc or decision.en_banc else None
    return " ".join(word for word in (decision.court, day, ", ".join(numbers), bench, kind) if word)


def overruled_warning(corpus: "Corpus", decision: Decision) -> str | None:
    overrulings = corpus.graph.overrulings(decision)
    return describe_overruling(overrulings[0], decision.court) if overrulings else None


def describe_overruling(overruling: Overruling, court: str) -> str:
    """`court` gave the earlier decision. The Supreme Court changes a precedent only en banc."""
    by = overruling.by
    if by.court != court:
        return f"상급심({cite_decision(by)})에서 전부 또는 일부가 파기된 재판입니다."
    return (
        f"뒤의 판례({cite_decision(by, en_banc=court == SUPREME_COURT)})가 그 견해의 전부 또는 일부를 변경하였습니다."
    )


def struck_warning(corpus: "Corpus", law: Law, article: Article, as_of: date, pinpoint: Pinpoint = WHOLE) -> str | None:
    """For the text in force on that day."""
    biting = (
        each for each in strikes(corpus, law, article, as_of) if each.touches(pinpoint) and not each.amended_since
    )
    return describe_all(biting) or None


def strikes(corpus: "Corpus", law: Law, article: Article, stood_on: date) -> Iterator[Strike]:
    """Those that concern this text, which was the law on `stood_on`, or an earlier text of the same provision."""
    downs = corpus.graph.strike_downs(law, article.number)
    if corpus.ruling_notes(law, article.number):
        from wonjang.corpus.lawgokr.struck import noted_strikes

        downs += tuple(noted_strikes(corpus, law, article.number, downs))
    for down in downs:
        day, place = down.struck.last_day(down.by.decided or stood_on), down.struck.pinpoint
        then = corpus.provision(law, article.number, day)
        if isinstance(then, InForce) and then.article.within(place):
            if _is_respelling(_words(then.article, place), _words(article, place)):
                decided = down.by.decided or stood_on
                reworded = day == decided and not _is_respelling(_words(then.article, WHOLE), _words(article, WHOLE))
                supplied = _faults_an_omission(down) and any(
                    decided < act.starts <= stood_on for act in corpus.acts(law)
                )
                revisited = decided < stood_on and (reworded or supplied)
                yield Strike(down, amended_since=False, revisited=revisited, later=stood_on < decided)
            elif day < stood_on and then.article.title == article.title:
                yield Strike(down, amended_since=True)
        elif corpus.acts(law)[0].promulgated <= day and (amended := _amended_by_notes(down, article, day)) is not None:
            yield Strike(down, amended, compared=False)


def _faults_an_omission(down: StrikeDown) -> bool:
    """What an article fails to provide can be supplied by another, with no change to its own words."""
    number = down.struck.article.spell("조")
    return bool(re.search(rf"(?:규정하|두)지 (?:아니한|않은) [^.,]{{0,20}}?{number}(?!의)", down.by.issues))


def _amended_by_notes(down: StrikeDown, article: Article, day: date) -> bool | None:
    """With the struck text not held, the article's own notes tell. None if this text is older than the struck one."""
    version = down.struck.version
    made = version.after.promulgated if version and version.after else None
    last_noted = max(article.amended, default=None)
    if last_noted and last_noted > day:
        return True
    if version and version.before:
        return True
    return False if made is None or last_noted is None or made <= last_noted else None


def _is_respelling(before: str, after: str) -> bool:
    """Amendments that only modernise a word leave a ruling on that provision standing."""
    if before == after or abs(len(before) - len(after)) > MOST_RESPELT:
        return before == after
    edits = [each for each in SequenceMatcher(None, before, after, autojunk=False).get_opcodes() if each[0] != "equal"]
    runs = [run for _, start, end, first, last in edits for run in (before[start:end], after[first:last])]
    return len(edits) <= MOST_RESPELT and all(run.isalpha() and len(run) <= MOST_RESPELT for run in runs)


def _words(article: Article, place: Pinpoint) -> str:
    return _NOT_WORDING.sub("", "".join(clause.text for clause in article.within(place)))
