"""The one reader of citations."""

from msgspec.structs import replace

from wonjang.citations.decisions import read_decisions
from wonjang.citations.english import read_english
from wonjang.citations.forms import Basis, Citation, OtherCitation, StatuteCitation
from wonjang.citations.names import LawNames
from wonjang.citations.others import read_others
from wonjang.citations.plain import PlainText
from wonjang.citations.statutes import StatuteReader
from wonjang.law.refs import Ref


def read_citations(text: str, names: LawNames) -> tuple[Citation, ...]:
    """Every citation in the text, in order: one for each item of a list, each end of a range, and each merged case."""
    plain = PlainText(text)
    found: list[Citation] = [
        *StatuteReader(plain.text, names).read(),
        *read_decisions(plain.text),
        *read_others(plain.text),
        *read_english(plain.text, names),
    ]
    found.sort(key=lambda citation: (citation.span[0], -citation.span[1]))
    return tuple(replace(citation, span=plain.original_span(citation.span)) for citation in _outermost(found))


def read_aliases(text: str, names: LawNames) -> dict[str, str]:
    """The short names that the text defines for known laws, without their spaces, each with its official name."""
    reader = StatuteReader(PlainText(text).text, names)
    reader.read()
    aliases = reader.context.vocabulary.aliases
    return {alias: meant.law for alias, meant in aliases.items() if meant.law and meant.basis is not Basis.GUESSED}


def read_ref(text: str, names: LawNames) -> Ref | None:
    """The source that a typed citation names; None unless it names exactly one, and beyond doubt."""
    citations = read_citations(text, names)
    if len(citations) != 1 or (isinstance(citations[0], StatuteCitation) and citations[0].basis is Basis.GUESSED):
        return None
    return citations[0].ref


def _outermost(ordered: list[Citation]) -> list[Citation]:
    """Drop what is only a piece of another citation, such as the number of a 고시 whose article is cited."""
    kept: list[Citation] = []
    for citation in ordered:
        overlaps = kept and citation.span[0] < kept[-1].span[1]
        if not (overlaps and (isinstance(citation, OtherCitation) or isinstance(kept[-1], OtherCitation))):
            kept.append(citation)
    return kept
