"""The parts of attached files that bear on a question."""

import re
from collections.abc import Sequence

from msgspec import Struct

from wonjang.citations.sentences import sentence_spans
from wonjang.evidence.delivery import choose_passages
from wonjang.evidence.sources import Passage

FACT_TOKENS = 3000  # as a model is shown them
SETTING_TOKENS = 200  # as they are searched for
LONGEST_FACT = 600  # characters; a table or an unpunctuated page is cut into runs of this length
LONGEST_TITLE = 40
_CLAUSE = re.compile(r"제 ?\d+ ?조(?:의 ?\d+)?")
_CLAUSE_START = re.compile(rf"^(?=[ \t]*{_CLAUSE.pattern})", re.MULTILINE)


class Facts(Struct, frozen=True):
    """`setting` says in a few lines what the files are about. It has no article numbers, so a file cannot pick the sources."""

    shown: tuple[str, ...]
    setting: str
    notes: tuple[str, ...]
    clauses: frozenset[str] = frozenset()

    def has_clause(self, written: str) -> bool:
        return bool((opening := _CLAUSE.match(written)) and _number(opening[0]) in self.clauses)


def facts_for(question: str, texts: Sequence[str]) -> Facts:
    """A clause that the question names, as in "제3조는 유효한가요", comes before all else."""
    named = {_number(clause) for clause in _CLAUSE.findall(question)}
    parts = [part for text in texts for part in _CLAUSE_START.split(text)]
    runs = [
        (run, (opening := _CLAUSE.match(part.lstrip())) and _number(opening[0]))
        for part in parts
        for run in _runs(part)
    ]
    if not runs:
        return Facts((), "", ())
    everything, asked = [run for run, _ in runs], [run for run, number in runs if number in named]
    titles = [line for text in texts if len(line := text.lstrip().partition("\n")[0].strip()) <= LONGEST_TITLE]
    shown = _nearest(everything, question, FACT_TOKENS)
    shown += [run for run in _nearest(asked, question, FACT_TOKENS) if run not in shown]
    setting = " ".join(dict.fromkeys([*titles, *_nearest(asked or everything, question, SETTING_TOKENS)]))
    notes = ["첨부 문서는 사실관계로만 참고했습니다. 그 내용과 거기에 적힌 인용이 맞는지는 확인하지 않았습니다."]
    if len(shown) < len(everything):
        notes.append("첨부 문서가 길어 질문과 가까운 부분만 참고했습니다.")
    return Facts(
        tuple(shown), _CLAUSE.sub("", setting), tuple(notes), frozenset(number for _, number in runs if number)
    )


def _number(clause: str) -> str:
    return clause.replace(" ", "")


def _runs(text: str) -> list[str]:
    sentences = (" ".join(text[start:end].split()) for start, end in sentence_spans(text))
    return [whole[at : at + LONGEST_FACT] for whole in sentences for at in range(0, len(whole), LONGEST_FACT)]


def _nearest(runs: Sequence[str], question: str, budget: int) -> list[str]:
    return [
        runs[index] for index in choose_passages([Passage(run) for run in runs], (), question[-LONGEST_FACT:], budget)
    ]
