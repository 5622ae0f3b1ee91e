"""Times the local work of `--online`: storing one fetched law or decision, and reading through the supplement.

    WONJANG_HOME=… python benchmarks/storing.py

It works on a copy of the corpus made of hard links, beside it, and uses real replies from ../shared/data.
"""

import os
import shutil
import tarfile
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

from _measuring import DATA

from wonjang import Wonjang
from wonjang.corpus.importing.importer import add_records
from wonjang.corpus.readers.formats import read_file

REPLIES = DATA / "api-replies.tar.xz"
FETCHED = ("xml/eflaw_detail.xml", "xml/prec_detail.xml", "json/law/001706.json")
TEXT = " ".join(f"민법 제{number}조, 대법원 2013다61381 판결." for number in range(1, 300))


def timed(what: str, work: Callable[[], object]) -> None:
    wall, cpu = time.monotonic(), time.process_time()
    work()
    print(f"{time.monotonic() - wall:6.2f} s {time.process_time() - cpu:6.2f} s CPU  {what}")


def store(folder: Path, name: str, data: bytes) -> None:
    add_records(folder, filter(None, [read_file(name, data)]), "법제처", index=False)


if __name__ == "__main__":
    held = Wonjang().corpus
    with tarfile.open(REPLIES) as archive:
        replies = {
            each.name: file.read()
            for each in archive
            if each.name.endswith(FETCHED) and (file := archive.extractfile(each))
        }
    with tempfile.TemporaryDirectory(dir=held.folder.parents[1]) as home:
        folder = Path(home, "corpus")
        shutil.copytree(
            held.folder, folder / held.folder.name, copy_function=os.link, ignore=shutil.ignore_patterns("lease")
        )
        (folder / held.folder.name / "lease").touch()
        (folder / "current").write_text(held.folder.name, encoding="utf-8")
        for _ in range(2):
            timed("open, and check 600 citations", lambda: Wonjang(home).check(TEXT, support=False))
        for name, data in replies.items():
            timed(name, partial(store, folder, name, data))
        timed("the same check, through the supplement", lambda: Wonjang(home).check(TEXT, support=False))
