"""Brackets that name a version of a law: (2018. 3. 20. 법률 제15513호로 개정되기 전의 것)."""

import re

from wonjang.citations.forms import Act, VersionClaim
from wonjang.citations.written_dates import DATE, date_in

SOME_EARLIER = VersionClaim()
ACT_KIND = r"법률|대통령령|총리령|헌법|각령|[가-힣]{1,12}부령|[가-힣]{2,12}규칙|(?:군정)?법령|조례|고시|훈령|예규"
_DATE = re.compile(DATE)
_ACT_NUMBER = re.compile(
    rf"(?:(?P<kind>{ACT_KIND})\s?제?|제)\s?(?P<number>\d{{1,6}})\s?호|법률\s?제?(?P<bare>\d{{3,6}})"
)
# The verb that ends one clause of the bracket, and whether the text meant is the one before that act.
_CHANGE = re.compile(
    r"""(?P<change>개정|제정|폐지|변경|신설|삭제|공포|바뀌기)
    (?P<before>\s?(?:되기|되어\s?시행되기|하기|되가|기|시행되기)?\s?(?:이|직)?전(?![부문면]))?""",
    re.VERBOSE,
)
_TAKES_EFFECT = re.compile(rf"시행\s?{DATE}|{DATE.replace('?P<', '?P<later_')}\s?(?:부터\s?)?시행")
_CHANGE_BEFORE_NAME = re.compile(r"(?:개정|폐지|제정)(?:(?P<before>되기\s?이?전의?)|된)\s[「‘]?\Z")
_ACT_BEFORE_CHANGE = re.compile(rf"(?:{DATE}\s?)?(?:{ACT_KIND})\s?제\s?\d{{1,6}}호로\s(?:(?:전[부문면]|일부)\s?)?\Z")
_DATE_BEFORE_CHANGE = re.compile(rf"{DATE}\s\Z")
_WHOLLY = re.compile(r"전[부문면]\s?\Z")
_DEFINITION = re.compile(r"이하|다음부터|약칭")


def read_act(clause: str, action: str | None = None) -> Act | None:
    """The promulgation that a clause names. A date of taking effect is not its date."""
    clause = _TAKES_EFFECT.sub("", clause) if "시행" in clause else clause
    dated, numbered = _DATE.search(clause), _ACT_NUMBER.search(clause)
    if not dated and not numbered:
        return None
    promulgated = date_in(dated).as_date() if dated else None
    kind = numbered and ("법률" if numbered["bare"] else numbered["kind"])
    number = numbered and (numbered["number"] or numbered["bare"])
    return Act(promulgated, kind, number, action, dated[0] if dated and not promulgated else None)


def _action_of(change: re.Match[str]) -> str | None:
    if change["change"] == "개정" and _WHOLLY.search(change.string, max(0, change.start() - 3), change.start()):
        return "전부개정"
    return change["change"] if change["change"] in ("제정", "개정", "폐지") else None


def version_before(text: str, name_start: int) -> tuple[int, VersionClaim] | None:
    """The start and the version of "2015. 1. 20. 법률 제13069호로 개정되기 전의", where that leads up to a name."""
    change = _CHANGE_BEFORE_NAME.search(text, max(0, name_start - 16), name_start)
    if not change:
        return None
    act = _ACT_BEFORE_CHANGE.search(text, max(0, change.start() - 60), change.start())
    if not act and (change["before"] or change[0].startswith("제정")):
        act = _DATE_BEFORE_CHANGE.search(text, max(0, change.start() - 20), change.start())
    if act and (version := read_version(text[act.start() : change.end()])):
        return act.start(), version
    return (change.start(), SOME_EARLIER) if change["before"] else None


def read_version(bracket: str) -> VersionClaim | None:
    """The version that a bracket's content names, or None if it names none."""
    bracket = _DEFINITION.split(bracket, maxsplit=1)[0]
    after = before = None
    clause_start, says_earlier = 0, False
    for change in _CHANGE.finditer(bracket):
        act = read_act(bracket[clause_start : change.start()], _action_of(change))
        if change["before"] or change["change"] in ("폐지", "삭제"):
            # "…개정되어 2020. 1. 1. 시행되기 전" has one act, and means the text before it.
            before, says_earlier = before or act, True
        elif act and not after:
            after = act
        clause_start = change.end()
    if after and not says_earlier and re.search(r"되기\s?이?전|이전의\s?것", bracket[clause_start:]):
        return VersionClaim(before=after)
    if says_earlier and not before:
        return VersionClaim(before=after)
    if not after and not before:
        after = read_act(bracket)
        if after and re.search(r"전의?\s?(?:것|법)|이전", bracket):
            return VersionClaim(before=after)
    return VersionClaim(after, before) if after or before else None
