"""The days for which a consolidated text answers, with no need to work out what each amendment changed."""

from collections.abc import Collection, Sequence
from datetime import date
from typing import TYPE_CHECKING

from msgspec import Struct

from wonjang.corpus.official import Listed, Remarks
from wonjang.law.statutes import Version

if TYPE_CHECKING:
    from wonjang.corpus.history.chronicle import Act


class Window(Struct, frozen=True, array_like=True):
    version: Version
    starts: date
    ends: date  # the first day on which anything else is known to start
    confirmed: date | None

    def covers(self, day: date) -> bool:
        return self.starts <= day < self.ends


def window_of(
    version: Version,
    remarks: Remarks,
    printed: Collection[tuple[date, str]],
    acts: Sequence["Act"],
    schedule: Collection[Listed],
) -> Window:
    """`printed` are the acts whose 부칙 the text carries. Up to the day it was read, the service's list outranks a 부칙."""
    starts, own = max(version.effective, version.promulgated), (version.promulgated, version.act_number)
    ends = [each.starts for each in schedule if each.starts > starts]
    listed = {(each.promulgated, each.number) for each in remarks.schedule}
    for act in acts:
        key = (act.promulgated, act.number)
        included = key == own or key in printed or key in listed or act.promulgated < version.promulgated
        for day in filter(None, (act.starts, *(stage.starts for stage in act.stages))):
            if day > max(starts, remarks.confirmed or starts) or (day >= starts and not included):
                ends.append(day)  # noqa: PERF401
    return Window(version, starts, min(ends, default=date.max), remarks.confirmed)
