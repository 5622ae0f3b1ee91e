"""What the benchmarks share: CPU timers, a home of their own, and inputs made of the corpus."""

import gc
import os
import resource
import subprocess
import sys
import tempfile
import time
import timeit
from contextlib import contextmanager
from itertools import islice
from pathlib import Path

from wonjang import Wonjang
from wonjang.evaluation.cases import KOREAN_LAW, read_cases
from wonjang.law.dates import spell_date

DATA = Path(__file__).parents[2] / "shared" / "data"
CITATIONS_A_PAGE = 10


def cpu_seconds(call, number=1, repeat=1):
    """Of one call, in the best of `repeat` rounds of `number`. The collector stays on, as it is in real use."""
    return min(timeit.repeat(call, "gc.enable()", time.process_time, repeat, number, {"gc": gc})) / number


def cold_seconds(*arguments, text="", **environment):
    """The CPU time of one `wonjang` command, with `text` as its standard input."""

    def spent():
        return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])

    before, command = spent(), [sys.executable, "-m", "wonjang", *arguments]
    done = subprocess.run(command, input=text.encode(), capture_output=True, check=False, env=os.environ | environment)
    if done.stderr or not done.stdout:
        sys.exit(f"{command} failed: {done.stderr.decode()}")
    return spent() - before


@contextmanager
def scratch_home():
    """The corpus in WONJANG_HOME with a state of its own, since what is logged can never be removed."""
    with tempfile.TemporaryDirectory() as home:
        Path(home, "corpus").symlink_to(Wonjang().settings.corpus_folder)
        yield home


def pages(corpus, count):
    """Sentences of the corpus's own, each with its citation: articles and decisions by turns. Some cite more."""
    decisions = (each for each in corpus.decisions(opinions=False) if each.holdings and each.decided)
    articles = (each for law in corpus.laws() for each in islice(corpus.articles_in_force(law, corpus.date), 3, 13))
    pairs = (
        f"{provision.article.clauses[0].text[:150]}({provision.version.name} {provision.article.number.spell('조')}).\n"
        f"{decision.holdings[:150]}({decision.court} {spell_date(decision.decided)} 선고 {decision.numbers[0]} 참조)."
        for decision, provision in zip(decisions, articles, strict=False)
        if provision.article.clauses
    )
    return ["\n".join(islice(pairs, CITATIONS_A_PAGE // 2)) for _ in range(count)]


def questions():
    return [case.question for case in read_cases(KOREAN_LAW)]
