"""All that is known of how one law changed, worked out once when it is imported."""

from collections.abc import Callable, Sequence
from datetime import date

from msgspec import Struct, structs

from wonjang.corpus.addenda import parse_addendum
from wonjang.corpus.commencement import Commencement, Stage, read_commencement
from wonjang.corpus.lineage import Printing, in_order, trace_lineage
from wonjang.corpus.schema import Contents
from wonjang.law.statutes import Addendum, Version

NO_TEXT = 0
_Key = tuple[date, str]  # when an act was promulgated, and its number
# Only a 부칙 that replaces an earlier law of the same name speaks like this.
_SIGNS_OF_A_PREDECESSOR = ("개정규정", "종전", "개정 규정", "구법", "개정법", "개정령", "폐지")


class Act(Struct, frozen=True, array_like=True):
    """One enactment or amendment. `serial` is None if it is known only from its 부칙, its text not being held."""

    number: str
    promulgated: date
    starts: date
    serial: str | None
    stages: tuple[Stage, ...] = ()


class Chronicle(Struct, frozen=True, array_like=True):
    """`acts` are in the order in which their texts build on each other.

    `changes` has, for each `article_key`, the index of each act whose version prints it anew, with the id of that
    text. `from_birth` says that the first act made a new law, and did not rewrite an old one.
    """

    acts: tuple[Act, ...]
    changes: dict[int, tuple[tuple[int, int], ...]]
    from_birth: bool


def compile_chronicle(held: Sequence[tuple[Version, Contents]], read: Callable[[int], str]) -> Chronicle:
    held = sorted(held, key=lambda each: in_order(each[0]))
    addenda: dict[_Key, tuple[Addendum, str]] = {}
    # A later act can put off the day that an earlier 부칙 set, so the last printing of each counts.
    for text_id in dict.fromkeys(text_id for _, contents in reversed(held) for text_id in contents.addenda):
        printed = read(text_id)
        addendum = parse_addendum(printed, first_article_only=True)
        if addendum.promulgated:
            addenda.setdefault((addendum.promulgated, addendum.act_number), (addendum, printed))
    printings = [Printing(version, contents.by_number()) for version, contents in held]
    damaged = _damaged(printings)
    lineage = trace_lineage(each for each in printings if each.version not in damaged)
    acts = _acts([each.version for each in lineage], damaged, {key: each[0] for key, each in addenda.items()})
    _, first = addenda.get((acts[0].promulgated, acts[0].number), (None, ""))
    from_birth = bool(first) and not any(sign in first for sign in _SIGNS_OF_A_PREDECESSOR)
    return Chronicle(acts, _changes(lineage, acts), from_birth)


def _damaged(printings: list[Printing]) -> list[Version]:
    """In place of some versions the source has only a remark, such as 자료 수집중."""
    numbered = next((at for at, each in enumerate(printings) if any(each.texts)), len(printings))
    return [each.version for each in printings[numbered:] if not any(each.texts) and not each.version.repeals]


def _acts(lineage: list[Version], damaged: list[Version], addenda: dict[_Key, Addendum]) -> tuple[Act, ...]:
    keys = _addendum_keys([*lineage, *damaged], addenda)
    said = {key: read_commencement(addendum) for key, addendum in addenda.items()}
    placed: list[tuple[tuple[date, int, str], Act]] = []
    for version in reversed(lineage):
        act = _act_of(version, said.get(keys[version], Commencement()))
        placed.append((min(_rank(act), placed[-1][0]) if placed else _rank(act), act))
    placed.reverse()
    lost = [structs.replace(_act_of(each, said.get(keys[each], Commencement())), serial=None) for each in damaged]
    for day, number in sorted(said.keys() - keys.values()):
        lost.append(_act(number, day, said[day, number].starts or day, None, said[day, number]))
    placed += [(_rank(act), act) for act in lost]
    return tuple(act for _, act in sorted(placed, key=lambda each: each[0]))


def _rank(act: Act) -> tuple[date, int, str]:
    return act.promulgated, len(act.number), act.number


def _addendum_keys(versions: list[Version], addenda: dict[_Key, Addendum]) -> dict[Version, _Key]:
    """A rule that two ministries issue has two numbers, and a heading can misprint its day."""
    keys = {version: (version.promulgated, version.act_number) for version in versions}
    spare = sorted(addenda.keys() - keys.values())
    for version, own in keys.items():
        if own not in addenda:
            alike = (key for key in spare if key[0] == own[0] or (key[1] == own[1] and abs(key[0] - own[0]).days < 400))
            keys[version] = next(alike, own)
    return keys


def _act_of(version: Version, said: Commencement) -> Act:
    # The one date that a version carries is at times that of a stage, and not of the act as a whole.
    is_of_a_stage = any(stage.starts == version.effective for stage in said.stages)
    starts = said.starts if said.starts and is_of_a_stage else version.effective
    return _act(version.act_number, version.promulgated, starts, version.serial, said)


def _act(number: str, promulgated: date, starts: date, serial: str | None, said: Commencement) -> Act:
    """An act may reach back, but it was not the law before it was promulgated."""
    stages = tuple(Stage(stage.starts and max(stage.starts, promulgated), stage.places) for stage in said.stages)
    return Act(number, promulgated, max(starts, promulgated), serial, stages)


def _changes(lineage: list[Printing], acts: tuple[Act, ...]) -> dict[int, tuple[tuple[int, int], ...]]:
    index_of = {act.serial: index for index, act in enumerate(acts)}
    changes: dict[int, list[tuple[int, int]]] = {}
    before: dict[int, int] = {}
    for printing in lineage:
        if printing.version.repeals:
            continue
        index, now = index_of[printing.version.serial], printing.texts
        for key, text_id in now.items() - before.items():
            changes.setdefault(key, []).append((index, text_id))
        for key in before.keys() - now.keys():
            changes[key].append((index, NO_TEXT))
        before = now
    return {key: tuple(changes[key]) for key in sorted(changes)}
