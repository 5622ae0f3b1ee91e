"""The shipped sets, against the law that they were written from."""

import tarfile
from collections import Counter
from contextlib import closing

from wonjang import Wonjang
from wonjang.evaluation.cases import KOREAN_LAW, SAMPLE, read_cases, resolve_gold

CASES = read_cases(KOREAN_LAW)
LATEST = max(case.day for case in CASES)


def unfounded(cases, office):
    """Each case whose gold is not held on its date as it is spelt, or does not state its facts."""
    for case in cases:
        resolved, missing = resolve_gold(case, office.checker)
        cited = [one for ref in case.gold for one in office.check(ref, as_of=case.day, support=False).citations]
        if missing or resolved != case or not case.is_stated_by("\n".join(one.source.text for one in cited)):
            yield case.id


def test_the_set_spans_fields_risks_dates_and_unanswerable_questions():
    assert len({(case.question, case.as_of) for case in CASES}) == len(CASES) >= 150
    assert len({case.field for case in CASES}) >= 12
    assert min(Counter(case.risk for case in CASES).values()) >= 10
    assert sum(case.day < LATEST for case in CASES) >= 10
    assert sum(not case.gold for case in CASES) >= 10
    assert all(case.facts and case.as_of for case in CASES if case.gold)


def test_the_sample_set_is_true_to_the_sample_corpus(office):
    assert list(unfounded(read_cases(SAMPLE), office)) == []


def folders(cases):
    return {ref.rpartition(" 제")[0].removesuffix(" 시행령").replace(" ", "") for case in cases for ref in case.gold}


def test_every_gold_ref_is_in_force_on_its_date_and_states_the_facts(shared, tmp_path):
    named = folders(CASES)

    def needed(member, _):
        parts = member.name.split("/")
        # Of the long histories, only those of the acts themselves.
        decree_history = parts[0] == "history" and "법률" not in "".join(parts[2:])
        return member if member.isfile() and named & set(parts) and not decree_history else None

    for name in ("statutes", "statute-history"):
        with tarfile.open(shared / "data" / f"{name}.tar.xz", "r|xz") as archive:
            archive.extractall(tmp_path / "laws", filter=needed)
    office = Wonjang()
    office.library.add(tmp_path / "laws")
    with closing(office.corpus):
        assert list(unfounded(CASES, office)) == []
