"""All that is known of how one law changed, worked out once when it is imported."""

from collections.abc import Callable, Sequence
from datetime import date

from msgspec import Struct

from wonjang.corpus.addenda import parse_addendum
from wonjang.corpus.commencement import Commencement, Stage, read_commencement
from wonjang.corpus.schema import Contents
from wonjang.law.statutes import Addendum, Version

NO_TEXT = 0
# Only a 부칙 that replaces an earlier law of the same name speaks like this.
_SIGNS_OF_A_PREDECESSOR = ("개정규정", "종전", "개정 규정", "구법", "개정법", "개정령", "폐지")


class Act(Struct, frozen=True, array_like=True):
    """One enactment or amendment. `serial` is None if it is known only from its 부칙, its text not being held."""

    number: str
    promulgated: date
    starts: date
    serial: str | None
    stages: tuple[Stage, ...] = ()

    @property
    def days(self) -> tuple[date, ...]:
        """Every known day on which some of it starts."""
        return (self.starts, *(stage.starts for stage in self.stages if stage.starts))


class Chronicle(Struct, frozen=True, array_like=True):
    """`acts` are in order of promulgation.

    `changes` has, for each `article_key`, the index of each act whose version prints it anew, with the id of that
    text. `from_birth` says that the first act made a new law, and did not rewrite an old one.
    """

    acts: tuple[Act, ...]
    changes: dict[int, tuple[tuple[int, int], ...]]
    from_birth: bool


def in_order(version: Version) -> tuple[date, int, str, int, str]:
    return version.promulgated, len(version.act_number), version.act_number, len(version.serial), version.serial


def compile_chronicle(held: Sequence[tuple[Version, Contents]], read: Callable[[int], str]) -> Chronicle:
    held = sorted(held, key=lambda each: in_order(each[0]))
    addenda: dict[tuple[date, str], tuple[Addendum, str]] = {}
    # A later act can put off the day that an earlier 부칙 set, so the last printing of each counts.
    for text_id in dict.fromkeys(text_id for _, contents in reversed(held) for text_id in contents.addenda):
        printed = read(text_id)
        addendum = parse_addendum(printed, first_article_only=True)
        if addendum.promulgated:
            addenda.setdefault((addendum.promulgated, addendum.act_number), (addendum, printed))
    acts = _acts([version for version, _ in held], {key: addendum for key, (addendum, _) in addenda.items()})
    _, first = addenda.get((acts[0].promulgated, acts[0].number), (None, ""))
    from_birth = bool(first) and not any(sign in first for sign in _SIGNS_OF_A_PREDECESSOR)
    return Chronicle(acts, _changes(held, acts), from_birth)


def _acts(versions: list[Version], addenda: dict[tuple[date, str], Addendum]) -> tuple[Act, ...]:
    acts = []
    for version in versions:
        addendum = addenda.get((version.promulgated, version.act_number))
        said = read_commencement(addendum) if addendum else Commencement()
        # The one date that a version carries is at times that of a stage, and not of the act as a whole.
        is_of_a_stage = any(stage.starts == version.effective for stage in said.stages)
        starts = said.starts if said.starts and is_of_a_stage else version.effective
        acts.append(_act(version.act_number, version.promulgated, starts, version.serial, said))
    numbers = {version.act_number for version in versions}
    for (promulgated, number), addendum in addenda.items():
        if number not in numbers:
            said = read_commencement(addendum)
            acts.append(_act(number, promulgated, said.starts or promulgated, None, said))
    return tuple(sorted(acts, key=lambda act: (act.promulgated, len(act.number), act.number)))


def _act(number: str, promulgated: date, starts: date, serial: str | None, said: Commencement) -> Act:
    """An act may reach back, but it was not the law before it was promulgated."""
    stages = tuple(Stage(stage.starts and max(stage.starts, promulgated), stage.places) for stage in said.stages)
    return Act(number, promulgated, max(starts, promulgated), serial, stages)


def _changes(held: Sequence[tuple[Version, Contents]], acts: tuple[Act, ...]) -> dict[int, tuple[tuple[int, int], ...]]:
    index_of = {act.serial: index for index, act in enumerate(acts)}
    changes: dict[int, list[tuple[int, int]]] = {}
    before: dict[int, int] = {}
    for version, contents in held:
        if version.repeals:
            continue
        index, now = index_of[version.serial], contents.by_number()
        for key, text_id in now.items() - before.items():
            changes.setdefault(key, []).append((index, text_id))
        for key in before.keys() - now.keys():
            changes[key].append((index, NO_TEXT))
        before = now
    return {key: tuple(changes[key]) for key in sorted(changes)}
