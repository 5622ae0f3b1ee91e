"""Times an import, step by step, and then the same import again, which should find nothing to do.

python benchmarks/importing.py                      the four archives in ../shared/data
python benchmarks/importing.py REPOSITORY...        clones of the public repositories, with all history
python benchmarks/importing.py --home DIR PATH...   keeps the corpus in DIR
"""

import argparse
import os
import resource
import tempfile
import time
from pathlib import Path

from _measuring import DATA

from wonjang import Wonjang

ARCHIVES = [DATA / f"{name}.tar.xz" for name in ("statutes", "statute-history", "decisions", "constitutional")]


def cpu_seconds() -> float:
    """With the time of git, which is counted when each of its commands ends."""
    return sum(os.times()[:4])


def peak_megabytes(who: int = resource.RUSAGE_SELF) -> float:
    return resource.getrusage(who).ru_maxrss / 1024


class Steps:
    """Prints each step when the next one is announced."""

    def __init__(self) -> None:
        self.step, self.wall, self.cpu = "시작", time.monotonic(), cpu_seconds()

    def __call__(self, doing: str) -> None:
        if (step := doing.partition(":")[0]) != self.step:
            wall, cpu = time.monotonic(), cpu_seconds()
            print(f"{wall - self.wall:7.1f} s {cpu - self.cpu:7.1f} s CPU {peak_megabytes():6.0f} MB  {self.step}")
            self.step, self.wall, self.cpu = step, wall, cpu


def measure(home: Path, paths: list[Path]) -> None:
    library = Wonjang(home).library
    for run in ("import", "again"):
        steps, wall, cpu = Steps(), time.monotonic(), cpu_seconds()
        imported = library.add(*paths, progress=steps)
        steps("")
        print(
            f"{run}: {time.monotonic() - wall:.1f} s, {cpu_seconds() - cpu:.1f} s CPU, peak {peak_megabytes():.0f} MB "
            f"(largest child {peak_megabytes(resource.RUSAGE_CHILDREN):.0f} MB); {imported.versions:,} versions, "
            f"{imported.decisions:,} decisions, {len(imported.skipped):,} skipped"
        )
    size = sum(path.stat().st_size for path in library.folder.rglob("*") if path.is_file())
    print(f"{size / 2**20:,.0f} MB on disk; {library.status()}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("paths", nargs="*", type=Path, default=ARCHIVES)
    parser.add_argument("--home", type=Path)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        measure(arguments.home or Path(scratch), arguments.paths)
