"""A small invented corpus, for trying wonjang and for tests. None of it is real law."""

import atexit
import shutil
import tempfile
from functools import cache
from pathlib import Path

from wonjang.corpus.importing.importer import add
from wonjang.corpus.store import Corpus

TEXTS = Path(__file__).with_name("sample_texts")


@cache
def open_sample() -> Corpus:
    """Imported anew by each process, which is quick, so it can never be stale or mix with real law."""
    folder = Path(tempfile.mkdtemp(prefix="wonjang-sample-"))
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    add(folder, [TEXTS], sample=True)
    return Corpus.open(folder)
