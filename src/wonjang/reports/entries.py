"""A report's citations as they are shown: gravest first, each with its place, its sentence and the source's words."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterable, Sequence
from difflib import SequenceMatcher
from functools import partial

from msgspec import Struct

from wonjang.checking.codes import Code, Level
from wonjang.checking.report import CheckedCitation, Finding, Report, Status, Uncited
from wonjang.citations.forms import Span
from wonjang.citations.sentences import sentence_spans
from wonjang.reports.wording import STATUS_NAMES, UNCITED_MESSAGE, UNCITED_NAME, confirmation, only_unconfirmed

LONGEST_EXCERPT = 400
CONTEXT = 40
MOST_WORDS_COMPARED = 200  # comparing takes quadratic time
CLOSE_SHARE = 0.6  # of a statement's words, found in order in the source
ELLIPSIS = "…"
# These rest on a later ruling, whose words are not those of the cited source and so are shown with the message.
ON_ANOTHER_TEXT = frozenset({Code.OVERRULED, Code.REVERSED, Code.STRUCK_DOWN})
WORD = re.compile(r"\S+")
# In a paraphrase, marks, brackets and the way that a word ends are the writer's own, and are no difference.
BARE_WORD = re.compile(r"\w(?:[\w%]|[.,](?=\d)|\*+(?=\w))*")
ENDING = re.compile(
    r"(?<=.)(?:[합됩입습]니다|[한된이는]?다|[해돼어아예]요|하여야|해야|되어야|돼야|로?부터|에[게서]?|[은는이가을를의])$"
)
FRAME = re.compile(r"[^()]{0,80}\)|[*_]*[가-힣]*(?: (?:따르면|의하면|따라|의하여))?")

_Step = tuple[str, int, int, int, int]


class Stretch(Struct, frozen=True, gc=False):
    text: str
    differs: bool = False


Marked = tuple[Stretch, ...]


class Entry(Struct, frozen=True):
    """`citation` is None for an appeal to authority that cites nothing."""

    number: int  # in document order, from 1
    span: Span
    line: int
    status: Status
    label: str
    written: str
    messages: tuple[str, ...]
    notes: tuple[str, ...] = ()
    citation: CheckedCitation | None = None

    @property
    def needs_attention(self) -> bool:
        return self.status is not Status.VERIFIED

    @property
    def is_only_unconfirmed(self) -> bool:
        """These are many, and must not bury an overruled case or a doubtful figure."""
        return self.citation is not None and only_unconfirmed(self.citation)

    @property
    def understood_as(self) -> str | None:
        """The ref, where it says more than the words written."""
        citation = self.citation
        if not citation or not citation.ref:
            return None
        written = self.written.replace(" ", "")
        return None if all(word in written for word in citation.ref.split()) else citation.ref


class Comparison(Struct, frozen=True):
    """The document's words beside the source's. `differences` are spans in the whole document."""

    sentence: Marked
    source: Marked
    differences: tuple[Span, ...] = ()


def line_finder(text: str) -> Callable[[int], int]:
    """Gives the line, counted from 1, that an offset is on."""
    starts = [0, *(match.end() for match in re.finditer("\n", text))]
    return partial(bisect_right, starts)


def list_entries(report: Report, text: str) -> list[Entry]:
    line_at = line_finder(text)
    items: list[CheckedCitation | Uncited] = [*report.citations, *report.uncited]
    items.sort(key=lambda item: item.span)
    entries = []
    for number, item in enumerate(items, 1):
        line, written = line_at(item.span[0]), " ".join(item.written.split())
        if not isinstance(item, CheckedCitation):
            entries.append(Entry(number, item.span, line, Status.REVIEW, UNCITED_NAME, written, (UNCITED_MESSAGE,)))
            continue
        messages = tuple(map(_say, _grave(item))) or ((confirmation(item),) if item.status is Status.VERIFIED else ())
        notes = tuple(_say(finding) for finding in item.findings if finding.level is Level.NOTE)
        entries.append(
            Entry(number, item.span, line, item.status, STATUS_NAMES[item.status], written, messages, notes, item)
        )
    order = list(STATUS_NAMES)
    return sorted(entries, key=lambda entry: (order.index(entry.status), entry.is_only_unconfirmed))


def compare(entry: Entry, text: str) -> Comparison:
    start, end = _surroundings(entry, text)
    sentence, citation = text[start:end].lstrip(), entry.citation
    start = end - len(sentence)
    if citation is None:
        return Comparison(_excerpt(sentence, []), ())
    findings = _grave(citation)
    source = _source_words(citation, findings)
    ours: list[Span] = []
    theirs: list[Span] = []
    for finding in findings:
        if finding.written and finding.source_says:
            written, said = _differing_words(finding.written, finding.source_says)
            homes = [(a - start, b - start) for a, b in filter(None, (citation.statement, citation.span))]
            ours += _locate(finding.written, written, sentence, homes)
            theirs += _locate(finding.source_says, said, source, [(0, len(source))])
    if entry.needs_attention and citation.statement and not (ours or theirs):
        first, last = citation.statement
        written, theirs = _words_put_for_others(_blanked(text[first:last], citation.span, first), source)
        ours = [(first - start + a, first - start + b) for a, b in written]
    return Comparison(
        _excerpt(sentence, ours), _excerpt(source, theirs), tuple((start + a, start + b) for a, b in ours)
    )


def plain(marked: Marked) -> str:
    return "".join(stretch.text for stretch in marked)


def _grave(citation: CheckedCitation) -> list[Finding]:
    findings = (finding for finding in citation.findings if finding.level is not Level.NOTE)
    return sorted(findings, key=lambda finding: finding.level is not Level.FAULT)


def _say(finding: Finding) -> str:
    if finding.code in ON_ANOTHER_TEXT:
        quoted = " ".join((finding.source_says or "").split())
        return f"{finding.message} “{quoted}”" if quoted else finding.message
    if finding.suggestion and finding.suggestion not in finding.message:
        return f"{finding.message} (뜻한 것으로 보이는 출처: {finding.suggestion})"
    return finding.message


def _surroundings(entry: Entry, text: str) -> Span:
    """The citation with its statement, or else with a few words of its own line and sentence."""
    start, end = entry.span
    if entry.citation and (statement := entry.citation.statement):
        if max(statement[0] - end, start - statement[1]) > LONGEST_EXCERPT:
            return statement
        end = max(end, statement[1])
        return min(start, statement[0]), end + text.startswith(")", end)
    before = text[max(start - CONTEXT, 0) : start]
    before = before.rpartition("\n")[2] if "\n" in before or start <= CONTEXT else before.partition(" ")[2]
    after = text[end : end + CONTEXT]
    after = after.partition("\n")[0] if "\n" in after or len(after) < CONTEXT else after.rpartition(" ")[0]
    first = start - len(before)
    sentences = [(first + a, first + b) for a, b in sentence_spans(text[first : end + len(after)])]
    own = [(a, b) for a, b in sentences if a < end and start < b]
    return (own[0][0], own[-1][1]) if own else entry.span


def _source_words(citation: CheckedCitation, findings: Sequence[Finding]) -> str:
    """The passage that was compared, or else the cited place. A wrong date is set against the source's own name."""
    if not citation.source:
        return citation.passage or ""
    source = citation.source
    body = citation.passage or source.text
    candidates = [body, source.text, f"{source.citation}\n{body}", f"({source.title})\n{body}"]
    said = [finding.source_says for finding in findings if finding.source_says]
    if source.title in said:
        return candidates[-1].strip()
    return next((each for words in said for each in candidates if words in each), body).strip()


def _differing_words(written: str, said: str) -> tuple[list[Span], list[Span]]:
    ours, theirs = list(WORD.finditer(written)), list(WORD.finditer(said))
    steps = _steps([word[0] for word in ours], [word[0] for word in theirs])
    return _spans(ours, theirs, [step for step in steps if step[0] != "equal"])


def _words_put_for_others(statement: str, source: str) -> tuple[list[Span], list[Span]]:
    """Between whole sentences, marks help only where one nearly copies the other."""
    ours, theirs = list(BARE_WORD.finditer(statement)), list(BARE_WORD.finditer(source))
    steps = _steps(*([ENDING.sub("", word[0].replace("*", "")) for word in words] for words in (ours, theirs)))
    if sum(b - a for kind, a, b, _, _ in steps if kind == "equal") < CLOSE_SHARE * len(ours):
        return [], []
    changes = [
        (kind, a, b, c, min(d, c + b - a))
        for kind, a, b, c, d in steps
        if kind == "replace" or (kind == "delete" and a > 0 and b < len(ours))
    ]
    return _spans(ours, theirs, changes)


def _blanked(statement: str, citation: Span, offset: int) -> str:
    """Without the citation and the words glued to it, at the same length."""
    start, end = citation[0] - offset, citation[1] - offset
    if start < 0 or end > len(statement):
        return statement
    if frame := FRAME.match(statement, end):
        end = frame.end()
    return f"{statement[:start]}{' ' * (end - start)}{statement[end:]}"


def _steps(ours: list[str], theirs: list[str]) -> Sequence[_Step]:
    if max(len(ours), len(theirs)) > MOST_WORDS_COMPARED:
        return []
    return SequenceMatcher(None, ours, theirs, autojunk=False).get_opcodes()


def _spans(
    ours: Sequence[re.Match[str]], theirs: Sequence[re.Match[str]], changes: Sequence[_Step]
) -> tuple[list[Span], list[Span]]:
    return (
        [(ours[a].start(), ours[b - 1].end()) for _, a, b, _, _ in changes if a < b],
        [(theirs[a].start(), theirs[b - 1].end()) for _, _, _, a, b in changes if a < b],
    )


def _locate(words: str, spans: Iterable[Span], text: str, homes: Iterable[Span]) -> list[Span]:
    """Moves spans in `words` to where those words stand in `text`. 3년 is not found inside 13년."""
    for start, end in homes:
        at = text.find(words, max(start, 0), max(end, 0))
        while at > 0 and text[at - 1].isdigit() and words[0].isdigit():
            at = text.find(words, at + 1, end)
        if at >= 0:
            return [(at + a, at + b) for a, b in spans]
    return []


def _excerpt(text: str, spans: Sequence[Span]) -> Marked:
    """Long text is cut to the part around its first difference."""
    first = min((start for start, _ in spans), default=0)
    at = max(min(first - LONGEST_EXCERPT // 2, len(text) - LONGEST_EXCERPT), 0)
    stop = at + LONGEST_EXCERPT
    stretches = [Stretch(ELLIPSIS)] if at else []
    for start, end in sorted(spans):
        if at <= start < stop:
            stretches += [Stretch(text[at:start]), Stretch(text[start : min(end, stop)], differs=True)]
            at = end
    stretches += [Stretch(text[at:stop]), Stretch(ELLIPSIS if stop < len(text) else "")]
    return tuple(stretch for stretch in stretches if stretch.text)
