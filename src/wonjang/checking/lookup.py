"""What looking one citation up yields, before any claim is weighed."""

from datetime import date

from msgspec import Struct

from wonjang.checking.codes import Level
from wonjang.checking.found import Found
from wonjang.checking.report import Finding, SourceText
from wonjang.corpus.store import Corpus
from wonjang.law.dates import FRESH_FOR
from wonjang.law.refs import Ref


class Lookup(Struct, frozen=True):
    """`found` is set when there is a text that a claim can be compared with."""

    ref: Ref | None
    findings: tuple[Finding, ...]
    found: Found | None = None
    source: SourceText | None = None
    merged_numbers: tuple[str, ...] = ()
    title_confirmed: bool = False

    @property
    def is_faulty(self) -> bool:
        return any(finding.level is Level.FAULT for finding in self.findings)


def is_outdated(corpus: Corpus, as_of: date) -> bool:
    """Whether the law may have changed between the corpus's own date and that day."""
    return as_of - corpus.date > FRESH_FOR
