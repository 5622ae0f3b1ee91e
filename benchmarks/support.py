"""Citations a second with support checked, in CPU time, against the corpus in WONJANG_HOME.

The process is warmed on other texts, so no sentence that is timed has been seen before.
"""

import json
import time
from itertools import islice
from pathlib import Path

from wonjang import Wonjang

JUDGMENTS = 300
PARAPHRASES = Path(__file__).parents[1] / "training" / "support_paraphrases.tsv"


def judgments(corpus):
    """Real prose, checked as of the corpus's date so that most of its sources are held."""
    recent = (each for each in corpus.decisions() if each.opinion and each.decided and each.decided.year >= 2022)
    return [each.opinion for each in islice(recent, JUDGMENTS)]


def paraphrases():
    """One citation to a sentence, and half of the sentences are faulty."""
    rows = (line.split("\t") for line in PARAPHRASES.read_text(encoding="utf-8").splitlines())
    return [f"{statement.removesuffix('.')}({ref})." for ref, _, statement in rows]


def rate(office, texts, *, support=True):
    started = time.process_time()
    citations = sum(len(office.check(text, as_of=office.corpus.date, support=support).citations) for text in texts)
    return round(citations / (time.process_time() - started))


def main():
    office, figures = Wonjang(), {}
    for name, texts in (("judgments", judgments(office.corpus)), ("paraphrases", paraphrases())):
        warming, timed = texts[::2], texts[1::2]
        rate(office, warming)
        figures[name] = {
            "unseen": rate(office, timed),
            "seen_before": rate(office, timed),
            "existence_only": rate(office, timed, support=False),
        }
    print(json.dumps(figures, indent=2))


if __name__ == "__main__":
    main()
