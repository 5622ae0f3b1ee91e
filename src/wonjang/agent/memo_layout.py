"""A memo as a list of blocks, from which its Markdown and its DOCX are both made."""

import re
from collections.abc import Iterator, Sequence
from typing import Literal

from msgspec import Struct

from wonjang.agent import rendering
from wonjang.agent.answer import Content
from wonjang.agent.rendering import Footnote, footnotes, heading, passages, sentence
from wonjang.evidence.moves import Move
from wonjang.evidence.wording import squeeze

TITLE = "법률 검토 메모"
# Inline marks anywhere, and block marks at the start of a line.
_MARKDOWN = re.compile(r"[\\`*_<>|~&]|(?<=\])[(:]|\A[#+=-]|(?<=\A\d)[.)]|(?<=\A\d\d)[.)]")


class Block(Struct, frozen=True):
    kind: Literal["title", "heading", "paragraph", "source", "quote", "item"]
    text: str


class Table(Struct, frozen=True):
    rows: tuple[tuple[str, ...], ...]  # the first is the header


def lay_out(content: Content) -> tuple[Block | Table, ...]:
    notes = footnotes(content.claims)
    opening = [
        content.sample and rendering.SAMPLE_NOTICE,
        rendering.dateline(content),
        not content.model and rendering.QUOTED,
    ]
    return (
        Block("title", TITLE),
        *(Block("paragraph", line) for line in opening if line),
        Block("heading", "질의"),
        *(Block("quote", line) for line in content.question.splitlines() if line.strip()),
        *_listed(rendering.READ_FIRST, content.cautions),
        *(block for index in range(len(content.issues)) for block in _issue(index, content, notes)),
        *_listed(rendering.REMARKS, content.remarks),
        *_authorities(notes, content),
        *_reading(content, notes),
        *_listed(rendering.NOT_CONFIRMED, rendering.gaps(content)),
    )


def to_markdown(blocks: Sequence[Block | Table]) -> str:
    forms = {
        "title": "# {}",
        "heading": "## {}",
        "paragraph": "{}",
        "source": "**{}**",
        "quote": "> {}",
        "item": "- {}",
    }
    parts = []
    for block in blocks:
        if isinstance(block, Table):
            header, *rows = [[_escaped(cell) for cell in row] for row in block.rows]
            parts.append("\n".join(f"| {' | '.join(row)} |" for row in (header, ["---"] * len(header), *rows)) + "\n\n")
        else:
            parts.append(forms[block.kind].format(_escaped(block.text)) + ("\n" if block.kind == "item" else "\n\n"))
    return re.sub(r"(?<!\n)\n## ", "\n\n## ", "".join(parts)).rstrip()


def _issue(index: int, content: Content, notes: Sequence[Footnote]) -> Iterator[Block]:
    yield Block("heading", f"쟁점 {index + 1}. {content.issues[index]}")
    claims = [claim for claim in content.claims if claim.section == index]
    if not claims:
        yield Block("paragraph", "이 쟁점에 답할 근거를 확인하지 못했습니다.")
    # A sentence that is the passage itself is printed once, under its source.
    own_words = [claim for claim in claims if squeeze(claim.text) != squeeze(claim.quote)]
    yield from (Block("paragraph", sentence(claim, notes)) for claim in own_words)
    numbers = {note.authority.entry: note.number for note in notes}
    for note in footnotes(claims):
        yield Block("source", f"[{numbers[note.authority.entry]}] {heading(note.authority)}")
        if caution := rendering.caution(note.authority):
            yield Block("paragraph", caution)
        yield from (Block("quote", line) for line in passages(note))


def _authorities(notes: Sequence[Footnote], content: Content) -> Iterator[Block | Table]:
    rows = []
    for note in notes:
        source = note.authority
        users = (claim for claim in content.claims if any(one.entry == source.entry for one in claim.authorities))
        issues = ", ".join(dict.fromkeys(str(claim.section + 1) for claim in users))
        rows.append((f"[{note.number}]", heading(source), source.version, issues, source.url))
    if rows:
        yield Block("heading", "인용 법령과 판례")
        yield Table((("번호", "출처", "시행본", "쟁점", "원문"), *rows))


def _reading(content: Content, notes: Sequence[Footnote]) -> Iterator[Block | Table]:
    cited = {note.authority.entry for note in notes}
    read = [
        (line.citation, "인용" if line.id in cited else line.note or "읽었으나 인용하지 않았습니다.")
        for line in content.ledger
    ]
    excluded = [
        (event.subject, f"제외: {event.detail}")
        for event in content.trace
        if event.move is Move.EXCLUDE and not event.refused
    ]
    if read or excluded:
        yield Block("heading", "읽은 자료와 제외한 자료")
        yield Table((("자료", "처리"), *read, *dict.fromkeys(excluded)))


def _listed(title: str, lines: Sequence[str]) -> Iterator[Block]:
    if lines:
        yield Block("heading", title)
    yield from (Block("item", line) for line in lines)


def _escaped(text: str) -> str:
    return _MARKDOWN.sub(lambda mark: f"\\{mark[0]}", " ".join(text.split()))
