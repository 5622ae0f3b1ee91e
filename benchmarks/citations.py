"""The citation reader: CPU time beside eyecite and on long, degenerate input, and how often it names the right law.

    python benchmarks/citations.py ../shared/data/decisions.tar.xz [LARGEST_MB]

The names of laws come from the corpus in WONJANG_HOME.
"""

import logging
import subprocess
import sys
import tarfile
import time
from collections import defaultdict
from functools import partial

import eyecite

from wonjang.citations.forms import StatuteCitation
from wonjang.citations.reader import read_citations
from wonjang.law.refs import Part
from wonjang.service.office import Wonjang

PARAGRAPHS_IN_ENGLISH = 100
# Invented prose, with about as many citations a byte as the Korean judgments have.
ENGLISH = (
    "The tenant argues that the deposit was due when the lease ended, and that the landlord kept it without cause. "
    "The trial court heard both parties, examined the lease, and found that the premises had been returned in good order. "
    "We review that finding for clear error and the reading of the lease anew, as we do with any written contract. "
    "A landlord who keeps a deposit must show the damage that justifies it, and must do so within the time allowed. "
    "Nothing in the record suggests that he did, and he does not now say that the time was too short or was waived. "
    "His remaining arguments were not raised below, and we see no reason to consider them for the first time here. "
    "See Example v. Sample, {0} U.S. {1}, {2} (1990). The judgment is therefore affirmed in every respect.\n"
)
DEGENERATE = {
    "unpunctuated Hangul": "원고는피고에게보증금을돌려달라고청구하였고법원은이를받아들였다",
    "one syllable": "가",
    "digits": "1",
    "open brackets": "(",
    "a syllable a line": "가\n",
    "decomposed Hangul": "\u1106\u1175\u11ab\u1107\u1165\u11b8 ",
    "부칙 without end": "부칙 ",
    "nothing but citations": "민법 제1조, ",
}
IMPORT = (
    "import time, msgspec; t = time.process_time(); import wonjang.citations.reader; print(time.process_time() - t)"
)


def judgments(archive_path):
    """The 참조조문 section and the full text of each decision that has its full text."""
    with tarfile.open(archive_path, "r|xz") as archive:
        files = (archive.extractfile(member).read().decode() for member in archive if member.isfile())
        parts = (text.partition("\n## 판례내용") for text in files)
        return [(head.partition("\n## 참조조문")[2].partition("\n## ")[0], body) for head, _, body in parts if body]


def agreement(read, decisions):
    """Where 참조조문 lists an article of the same number: how often it is of the law that the reader gave."""

    def articles(text):
        return [
            each for each in read(text) if isinstance(each, StatuteCitation) and each.law and each.part is Part.MAIN
        ]

    agrees = defaultdict(list)
    for listed, body in decisions:
        laws = defaultdict(set)
        for citation in articles(listed):
            laws[citation.article].add(citation.law)
        for citation in articles(body):
            if citation.article in laws:
                agrees[citation.basis].append(citation.law in laws[citation.article])
    return agrees


def measure(read, texts, runs=1):
    """Megabytes of UTF-8 a second, and the number of citations."""
    seconds = []
    for _ in range(runs):
        start = time.process_time()
        count = sum(len(read(text)) for text in texts)
        seconds.append(time.process_time() - start)
    return sum(len(text.encode()) for text in texts) / 1e6 / min(seconds), count


def repeated(unit, megabytes):
    return unit * max(1, round(megabytes * 1e6 / len(unit.encode())))


def main(archive_path, largest="20"):
    logging.disable(logging.WARNING)
    read, decisions = partial(read_citations, names=Wonjang().corpus.names), judgments(archive_path)
    korean = [body for _, body in decisions]
    english = ["".join(ENGLISH.format(n + 100, n * 7 + 1, n * 7 + 4) for n in range(PARAGRAPHS_IN_ENGLISH))]
    ours, theirs = measure(read, korean), measure(eyecite.get_citations, english, runs=3)
    print(f"wonjang, {len(korean)} judgments: {ours[0]:.2f} MB/s, {ours[1]:,} citations")
    print(f"eyecite, English prose: {theirs[0]:.2f} MB/s, {theirs[1]:,} citations; ratio {ours[0] / theirs[0]:.0f}")
    print(f"import: {float(subprocess.check_output([sys.executable, '-c', IMPORT])) * 1000:.0f} ms")
    for basis, agrees in sorted(agreement(read, decisions).items()):
        print(f"{basis} law agrees with 참조조문: {sum(agrees) / len(agrees):.3f} of {len(agrees):,}")
    sizes = (float(largest) / 10, float(largest))
    print(f"MB/s in one document of {sizes[0]:g} MB and of {sizes[1]:g} MB")
    for name, unit in {"judgments": "".join(korean[:50])[:80_000], **DEGENERATE}.items():
        small, large = (measure(read, [repeated(unit, size)])[0] for size in sizes)
        print(f"{small:8.2f} {large:8.2f}  {name}", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
