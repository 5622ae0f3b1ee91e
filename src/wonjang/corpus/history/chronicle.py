"""All that is known of how one law changed, worked out once when it is imported."""

from collections.abc import Callable, Iterable, Sequence
from datetime import date

from msgspec import Struct, structs

from wonjang.corpus.addenda import parse_addendum
from wonjang.corpus.history.commencement import Commencement, Stage, read_commencement, with_official_stages
from wonjang.corpus.history.lapses import Lapse, read_lapses
from wonjang.corpus.history.lineage import Lineage, Printing, in_order
from wonjang.corpus.history.windows import Window, window_of
from wonjang.corpus.official import RULE, Listed, is_consolidated, is_official, succession
from wonjang.corpus.schema import Contents
from wonjang.law.statutes import Addendum, Version

# Since 2000 a new law has taken the next 법령ID, so an id bounds the year of its birth. Lower ids tell nothing.
_IDS_ISSUED_BY = (
    *((9000, 0), (9500, 2003), (10_000, 2005), (10_500, 2007), (11_000, 2009), (11_500, 2011), (12_000, 2014)),
    *((12_500, 2016), (13_000, 2017), (13_500, 2019), (14_000, 2021), (14_500, 2023), (15_000, 2025)),
)
_Key = tuple[date, str]  # when an act was promulgated, and its number
# Only a 부칙 that replaces an earlier law of the same name speaks like this.
_SIGNS_OF_A_PREDECESSOR = ("개정규정", "종전", "개정 규정", "구법", "개정법", "개정령", "폐지")


class Act(Struct, frozen=True, array_like=True, gc=False):
    """One enactment or amendment. `serial` is None if it is known only from its 부칙, its text not being held."""

    number: str
    promulgated: date
    starts: date
    serial: str | None
    stages: tuple[Stage, ...] = ()


class Chronicle(Struct, frozen=True, array_like=True):
    """`acts` are in order of promulgation.

    `changes` has, for each `article_key`, the index of each act whose version prints it anew, with the id of that
    text. `from_birth` says that the first act made a new law, and did not rewrite an old one. `known_until` is set
    for a law that no sync keeps up to date: nothing tells what became of it after that day.
    """

    acts: tuple[Act, ...]
    changes: dict[int, tuple[tuple[int, int], ...]]
    from_birth: bool
    omissions: dict[int, int] = {}  # as in `Lineage`
    windows: tuple[Window, ...] = ()
    rulings: dict[int, tuple[str, ...]] = {}
    known_until: date | None = None
    lapses: tuple[Lapse, ...] = ()


def compile_chronicle(held: Sequence[tuple[Version, Contents]], read: Callable[[int], str]) -> Chronicle:
    held = sorted(held, key=lambda each: in_order(each[0]))
    addenda: dict[_Key, tuple[Addendum, str]] = {}
    keys: dict[int, _Key] = {}
    # A later act can put off the day that an earlier 부칙 set, so the last printing of each counts.
    for text_id in dict.fromkeys(text_id for _, contents in reversed(held) for text_id in contents.addenda):
        printed = read(text_id)
        addendum = parse_addendum(printed, first_article_only=True)
        if addendum.promulgated:
            keys[text_id] = (addendum.promulgated, addendum.act_number)
            addenda.setdefault(keys[text_id], (addendum, printed))
    said = {key: read_commencement(addendum) for key, (addendum, _) in addenda.items()}
    official = [(version, contents, contents.remarks) for version, contents in held if contents.remarks]
    for version, _, remarks in official:
        if (key := (version.promulgated, version.act_number)) in said:
            said[key] = with_official_stages(said[key], remarks.stages)
    schedule = {listed for *_, remarks in official for listed in remarks.schedule}
    chosen = set(succession(version for version, _ in held))
    traced = [(version, contents) for version, contents in held if version in chosen]
    acts = _acts([version for version, _ in traced], _damaged(traced), said, schedule)
    index_of = {act.serial: index for index, act in enumerate(acts)}
    lineage = Lineage(
        Printing(index_of[version.serial], version, contents.by_number())
        for version, contents in traced
        if version.serial in index_of and not version.repeals
    )
    numbers = {*lineage.changes, *(key for _, contents, _ in official for key in contents.numbers)}
    # A last day is often put off, by amending the 부칙 that set it.
    latest = next((contents.addenda for version, contents in reversed(held) if not version.repeals), ())
    _, first = addenda.get((acts[0].promulgated, acts[0].number), (None, ""))
    return Chronicle(
        acts,
        {key: tuple(lineage.changes.get(key, ())) for key in sorted(numbers)},
        _is_birth(held[0][0].law_id, acts[0], first),
        lineage.omissions,
        tuple(
            window_of(version, remarks, {keys[each] for each in contents.addenda if each in keys}, acts, schedule)
            for version, contents, remarks in official
            if is_consolidated(version)
        ),
        _by_article(note for *_, remarks in official for note in remarks.rulings),
        _known_until(held),
        tuple(each for at, text_id in enumerate(latest) for each in read_lapses(read(text_id), is_first=not at)),
    )


def _by_article(notes: Iterable[tuple[int, str]]) -> dict[int, tuple[str, ...]]:
    grouped: dict[int, tuple[str, ...]] = {}
    for key, note in dict.fromkeys(notes):
        grouped[key] = (*grouped.get(key, ()), note)
    return grouped


def _known_until(held: Sequence[tuple[Version, Contents]]) -> date | None:
    """A sync follows national law, from any text that was once known to be the latest. It never follows a 행정규칙."""
    confirmed = [contents.remarks.confirmed for _, contents in held if contents.remarks and contents.remarks.confirmed]
    if not all(is_official(version) for version, _ in held) or (confirmed and not held[0][0].law_id.startswith(RULE)):
        return None
    return max([*confirmed, *(each.effective if is_consolidated(each) else each.promulgated for each, _ in held)])


def _is_birth(law_id: str, first: Act, addendum: str) -> bool:
    """A rewrite drops the earlier 부칙, and so looks like a new law. Taking it for one would deny the old text."""
    if not addendum or any(sign in addendum for sign in _SIGNS_OF_A_PREDECESSOR):
        return False
    if not law_id.isdecimal():
        return True
    issued_by = next((year for below, year in _IDS_ISSUED_BY if int(law_id) < below), date.max.year)
    return first.promulgated.year <= issued_by


def _damaged(held: Sequence[tuple[Version, Contents]]) -> set[Version]:
    """In place of some versions the source has only a remark, such as 자료 수집중."""
    numbered = next((at for at, (_, contents) in enumerate(held) if any(contents.numbers)), len(held))
    return {version for version, contents in held[numbered:] if not any(contents.numbers) and not version.repeals}


def _acts(
    versions: list[Version], damaged: set[Version], said: dict[_Key, Commencement], schedule: set[Listed]
) -> tuple[Act, ...]:
    own = {(version.promulgated, version.act_number) for version in versions}
    unheld = sorted(said.keys() - own)
    acts = []
    for version in versions:
        key = (version.promulgated, version.act_number)
        aliases = [other for other in unheld if _is_same_act(version, other, has_addendum=key in said)]
        unheld = [other for other in unheld if other not in aliases]
        act = _act_of(version, next((said[each] for each in (key, *aliases) if each in said), Commencement()))
        acts.append(structs.replace(act, serial=None) if version in damaged else act)
    acts += [_act(number, day, said[day, number].starts or day, None, said[day, number]) for day, number in unheld]
    # A rewrite drops the earlier 부칙, so of the acts before it only the service's list may tell.
    known = {*own, *said}
    for listed in sorted(schedule):
        if (listed.promulgated, listed.number) not in known:
            known.add((listed.promulgated, listed.number))
            acts.append(_act(listed.number, listed.promulgated, listed.starts, None, Commencement()))
    return tuple(sorted(acts, key=lambda act: (act.promulgated, len(act.number), act.number)))


def _is_same_act(version: Version, other: _Key, *, has_addendum: bool) -> bool:
    """A rule that two ministries issue has two numbers, far apart. And a heading can misprint its number or its day."""
    day, number = other
    if day != version.promulgated:
        return not has_addendum and number == version.act_number and abs(day - version.promulgated).days < 400
    is_joint = version.kind.endswith("부령") and number.isdecimal() and version.act_number.isdecimal()
    return not has_addendum or (is_joint and abs(int(number) - int(version.act_number)) > 10)


def _act_of(version: Version, said: Commencement) -> Act:
    # The one date that a version carries is at times that of a stage, and not of the act as a whole.
    is_of_a_stage = any(stage.starts == version.effective for stage in said.stages)
    starts = said.starts if said.starts and is_of_a_stage else version.effective
    if version.repeals and said.starts:
        starts = max(starts, said.starts)  # a repeal can be put off
    return _act(version.act_number, version.promulgated, starts, version.serial, said)


def _act(number: str, promulgated: date, starts: date, serial: str | None, said: Commencement) -> Act:
    """An act may reach back, but it was not the law before it was promulgated."""
    stages = tuple(
        structs.replace(stage, starts=stage.starts and max(stage.starts, promulgated)) for stage in said.stages
    )
    return Act(number, promulgated, max(starts, promulgated), serial, stages)
