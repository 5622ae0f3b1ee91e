"""CPU time of `check` against the corpus in WONJANG_HOME: cold, warm, and as the document grows."""

import json
from functools import partial

from _measuring import cold_seconds, cpu_seconds, pages

from wonjang import Wonjang

SIZES_MB = (0.2, 2, 20)


def judgments(office, megabytes):
    opinions, size = [], 0
    for decision in office.corpus.decisions():
        if size >= megabytes * 1e6:
            break
        if decision.opinion:
            opinions.append(decision.opinion)
            size += len(decision.opinion.encode())
    return "\n\n".join(opinions).encode()[: int(megabytes * 1e6)].decode(errors="ignore")


def main():
    office = Wonjang()
    [page], check = pages(office.corpus, 1), partial(office.check, as_of=office.corpus.date)
    figures = {
        "cold_page_s": min(cold_seconds("check", "-", "--as-of", str(office.corpus.date), text=page) for _ in range(3)),
        "warm_page_existence_ms": 1e3 * cpu_seconds(partial(check, page, support=False), 20, 5),
        "warm_page_support_ms": 1e3 * cpu_seconds(partial(check, page), 5, 3),
    }
    longest = judgments(office, SIZES_MB[-1])
    for megabytes in SIZES_MB:
        text = longest[: int(len(longest) * megabytes / SIZES_MB[-1])]
        spent = cpu_seconds(partial(check, text, support=False))
        figures[f"existence_s_per_mb_at_{megabytes}_mb"] = spent / (len(text.encode()) / 1e6)
    print(json.dumps({name: round(value, 3) for name, value in figures.items()}))


if __name__ == "__main__":
    main()
