"""CPU time of `check` against the corpus in WONJANG_HOME: cold, warm, and as the document grows."""

import json
import resource
import subprocess
import sys
import time
import timeit
from functools import partial
from itertools import islice

from wonjang import Wonjang

CITATIONS = 10
SIZES_MB = (0.2, 2, 20)


def one_page(office):
    """Ten sentences of the corpus's own, each with its citation: articles and decisions by turns."""
    corpus = office.corpus
    decisions = (each for each in corpus.decisions(opinions=False) if each.holdings and each.decided)
    articles = (each for law in corpus.laws() for each in islice(corpus.articles_in_force(law, corpus.date), 3, 4))
    lines = []
    for decision, provision in islice(zip(decisions, articles, strict=False), CITATIONS // 2):
        article, day = provision.article, decision.decided
        lines += (
            f"{article.clauses[0].text.removesuffix('.')}({provision.version.name} {article.number.spell('조')}).",
            f"{decision.holdings[:150]}({decision.court} {day.year}. {day.month}. {day.day}. 선고 {decision.numbers[0]} 참조).",
        )
    return "\n".join(lines)


def judgments(office, megabytes):
    opinions, size = [], 0
    for decision in office.corpus.decisions():
        if decision.opinion and size < megabytes * 1e6:
            opinions.append(decision.opinion)
            size += len(decision.opinion.encode())
        elif size >= megabytes * 1e6:
            break
    return "\n\n".join(opinions).encode()[: int(megabytes * 1e6)].decode(errors="ignore")


def cold_seconds(page, day):
    def spent():
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    before, command = spent(), [sys.executable, "-m", "wonjang", "check", "-", "--as-of", str(day)]
    assert subprocess.run(command, input=page.encode(), capture_output=True, check=False).stdout
    return spent() - before


def seconds(call, number=1, repeat=1):
    return min(timeit.repeat(call, timer=time.process_time, number=number, repeat=repeat)) / number


def main():
    office = Wonjang()
    page, check = one_page(office), partial(office.check, as_of=office.corpus.date)
    figures = {
        "cold_page_s": min(cold_seconds(page, office.corpus.date) for _ in range(3)),
        "warm_page_existence_ms": 1e3 * seconds(partial(check, page, support=False), 20, 5),
        "warm_page_support_ms": 1e3 * seconds(partial(check, page), 5, 3),
    }
    longest = judgments(office, SIZES_MB[-1])
    for megabytes in SIZES_MB:
        text = longest[: int(len(longest) * megabytes / SIZES_MB[-1])]
        spent = seconds(partial(check, text, support=False))
        figures[f"existence_s_per_mb_at_{megabytes}_mb"] = spent / (len(text.encode()) / 1e6)
    print(json.dumps({name: round(value, 3) for name, value in figures.items()}))


if __name__ == "__main__":
    main()
