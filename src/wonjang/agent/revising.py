"""A reviewer's edit, read back into claims and verified again. Code still renders every citation."""

import re
from collections.abc import Iterator
from itertools import accumulate, takewhile

from msgspec.structs import replace

from wonjang.agent.answer import Content, content_of
from wonjang.agent.conclusion import conclude
from wonjang.agent.context import Context
from wonjang.agent.draft import Draft
from wonjang.agent.intake import LONGEST_QUESTION
from wonjang.agent.output_guard import authority_of, one_line
from wonjang.agent.record import Record, Section, record_of
from wonjang.agent.rendering import REMARKS, footnotes, passages, sentence
from wonjang.agent.tools import LegalTools, close
from wonjang.citations.reader import read_citations
from wonjang.errors import InputError, LimitError
from wonjang.evidence.gate import Gate
from wonjang.evidence.ledger import Claim, Entry
from wonjang.evidence.moves import Phase, Results
from wonjang.evidence.review import UNSETTLED
from wonjang.evidence.wording import bigrams, share_found, squeeze
from wonjang.policy.proposal import Proposal

REVIEWER = "검토자"
LONGEST_EDIT = 10 * LONGEST_QUESTION
RESTATES = 0.5  # the share of a line's wording in a passage, from which it is a statement about that passage
MOST_WRAPS = 100  # the lines that one printed line may have been wrapped into
_MARK = re.compile(r"\s*\[(\d{1,3})\]")
_SOURCE_LINE = re.compile(r"\[\d{1,3}\] |— ")
_LABEL = re.compile(r"\[[^\[\]\d]+\]")
_UNFINISHED = re.compile(r".{25,}[\w,]")
_ISSUE = re.compile(r"## 쟁점 (\d+)\\?\.")
_DECORATION = re.compile(r"\A(?:[>-] |\*\*)|\*\*\Z|\\(?=\W|_)")
_PLACE = re.compile(r"\A\(제\d[^()]*\) ")


def revise(decision_id: str, proposal: Proposal, text: str, context: Context) -> Proposal:
    """A line left as it was keeps its claim, and a deleted line loses it. A new line is a claim if it cites or restates
    a source, and otherwise a remark, shown as not verified."""
    if not text.strip() or len(text) > LONGEST_EDIT:
        raise LimitError(f"고친 글은 1자부터 {LONGEST_EDIT:,}자까지 받습니다.")
    record, content = record_of(proposal), content_of(proposal)
    printed = {_plain(line) for line in content.answer.splitlines()} - set(content.remarks)
    known, gate = _claims_by_line(content), record.gate
    claims: list[list[Claim]] = [[] for _ in record.sections]
    remarks: list[str] = []
    section = 0
    for raw in _unwrapped(text, content.answer):
        if record.memo and (issue := _ISSUE.match(raw)):
            section = _section_at(int(issue[1]), record)
        elif (line := _plain(raw)) in known:
            claims[section].append(known[line])
        elif line and line not in printed and line != REMARKS and not _LABEL.fullmatch(line):
            if _SOURCE_LINE.match(line):
                raise InputError(f"출처 표시는 고칠 수 없습니다. 다른 근거는 문장 안에 적으세요: {line[:60]}")
            gate, claim = _read_line(line, gate, content, record, context)
            claims[section] += [claim] if claim else []
            remarks += [] if claim else [line]
    sections = tuple(
        Section(Draft(tuple(kept), old.draft.unverified if old.author else ()), REVIEWER, old.title)
        for kept, old in zip(claims, record.sections, strict=True)
    )
    trusted = (note for old in record.sections if not old.author for note in old.draft.unverified)
    gate, _ = LegalTools(context.corpus, context.searcher, record.as_of).force_reads(_reopened(gate))
    gate, _ = close(gate, answering=any(claims))
    if gate.phase is Phase.GATHERING:
        raise InputError("고친 글이 인용한 자료 가운데 근거로 쓸 수 있는 것이 없습니다.")
    notes = (*record.notes, *trusted)
    edited = replace(
        record, gate=gate, sections=sections, notes=notes, remarks=tuple(remarks), edited=True, arbiter=None
    )
    return conclude(decision_id, edited, context)


def _unwrapped(text: str, original: str) -> Iterator[str]:
    """An editor or a mail program may have wrapped the lines, and half a sentence says something else."""
    printed = {squeeze(line): line for line in ["", *original.splitlines()]}
    lines = [line.strip() for line in text.splitlines()]
    squeezed = list(map(squeeze, lines))
    start = 0
    while start < len(lines):
        joined = enumerate(accumulate(takewhile(bool, squeezed[start : start + MOST_WRAPS])), start + 1)
        end, line = next(((end, printed[whole]) for end, whole in joined if whole in printed), (0, ""))
        if not end:
            end = start + 1
            while end < len(lines) and _UNFINISHED.fullmatch(lines[end - 1]) and squeezed[end] not in printed:
                end += 1
            line = " ".join(lines[start:end])
        yield line
        start = end


def _claims_by_line(content: Content) -> dict[str, Claim]:
    """Each claim under the line that states it: its sentence or, where it is a quotation, its passage."""
    notes, lines = footnotes(content.claims), {}
    for claim in content.claims:
        kept = claim.as_drafted
        if content.model:
            lines[_plain(sentence(claim, notes))] = kept
        if not content.model or (content.issues and claim.text == claim.quote):
            own = footnotes([one for one in content.claims if one.section == claim.section])
            for line in (_plain(line) for note in own if claim in note.claims for line in passages(note)):
                if claim.quote.endswith(_words(line)):
                    lines[line] = kept
    return lines


def _read_line(line: str, gate: Gate, content: Content, record: Record, context: Context) -> tuple[Gate, Claim | None]:
    numbered = {str(note.number): note.authority.entry for note in footnotes(content.claims)}
    named = [numbered.get(number, "") for number in _MARK.findall(line)]
    words = _words(_MARK.sub("", line))
    citations = read_citations(words, context.corpus.names)
    for citation in citations:
        if ref := authority_of(citation):
            gate, entry = _read_cited(ref, gate, record, context)
            named.append(entry.id if entry else "")
    wanted = bigrams(words)
    nearest = (
        (share_found(wanted, passage.text), entry.id, passage.text)
        for entry in gate.ledger.active
        if entry.id in named or not named
        for passage in entry.citable
    )
    share, entry_id, quote = max(nearest, default=(0.0, "", ""))
    if not named and not citations and share < RESTATES:
        return gate, None
    return gate, Claim(words, tuple(dict.fromkeys(named or [entry_id])), quote)


def _read_cited(ref: str, gate: Gate, record: Record, context: Context) -> tuple[Gate, Entry | None]:
    """A reviewer may cite what the run did not find. It is read into the ledger before it is verified."""
    if not any(entry.source.ref == ref for entry in gate.ledger.active):
        tools = LegalTools(context.corpus, context.searcher, record.as_of)
        gate, results = tools.search(_reopened(gate), ref)
        gate, _ = tools.force_reads(gate, results.hits[:1] if isinstance(results, Results) else ())
    return gate, next((entry for entry in gate.ledger.entries if entry.source.ref == ref), None)


def _reopened(gate: Gate) -> Gate:
    return replace(gate, phase=Phase.GATHERING, policy=replace(gate.policy, blocking=True, read_tokens=None, reads=1))


def _section_at(number: int, record: Record) -> int:
    if not 1 <= number <= len(record.sections):
        raise InputError(f"원래 메모에 없는 쟁점 번호입니다: {number}")
    return number - 1


def _plain(line: str) -> str:
    return _DECORATION.sub("", one_line(line))


def _words(line: str) -> str:
    return _PLACE.sub("", line.removesuffix(UNSETTLED).strip())
