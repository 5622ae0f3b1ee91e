"""Words in quotation marks must be the source's own."""

import re
from collections.abc import Iterator
from difflib import SequenceMatcher

from wonjang.grounding.alignment import Alignment
from wonjang.grounding.grounds import Flaw, Objection
from wonjang.grounding.stance import stance_of
from wonjang.grounding.words import bigrams, letters

_QUOTED = re.compile(r'“([^“”]{12,2000})”|"([^"]{12,2000})"|‘([^‘’]{24,2000})’')
# Only a quotation that is said to be the source's words can be wrong; marks also set off a name or a party's words.
_ATTRIBUTED = re.compile(
    r"\.?\s*(?:이?라?고|라는|는|로)?\s*(?:각 )?(?:규정|정하|정한|정합|명시|판시|설시|되어|선언|밝히|밝혔|$)"
)
_ELLIPSIS = re.compile(r"…+|\.{3,}|⋯+|·{3,}|[(\[] ?(?:중략|전략|후략|생략) ?[)\]]")
_BRACKET = re.compile(r"\([^()]*\)")
_NEGATION = re.compile(r"않|없|못|아니")
_QUANTIFIER = re.compile(r"모든|반드시|언제나|즉시|한하여|또는| 및 ")
_GLOSS = re.compile(r"\((?:이하 [^()]*|제\d+[항호])\)")  # the writer's own, and no change to the words
_ENDS_SENTENCE, _SENTENCE_END = re.compile(r"다\.?\Z"), re.compile(r"다(?:\.|\Z)")
_LONGEST_PREDICATE = 40
_SAME_PASSAGE = 0.6


def quotations(wording: str) -> list[str]:
    marked = (match for match in _QUOTED.finditer(wording) if _ATTRIBUTED.match(wording, match.end()))
    return [quoted for match in marked if len(letters(quoted := match[1] or match[2] or match[3])) >= 10]


def is_quoted_from(quotation: str, text: str) -> bool:
    """Its pieces between ellipses are there, in order. The source's brackets may be left out."""
    pieces = [letters(piece) for piece in _ELLIPSIS.split(quotation)]
    if _in_order(pieces, letters(text)):
        return True
    bare = [letters(_BRACKET.sub("", piece)) for piece in _ELLIPSIS.split(quotation)]
    return bare == pieces and _in_order(bare, letters(_BRACKET.sub("", text)))


def compare_quotations(wording: str, alignment: Alignment) -> Iterator[Objection]:
    grounds = alignment.grounds
    for quotation in quotations(wording):
        exact = grounds.whole and f"‘{quotation}’" not in wording  # courts put an abridgement in single marks
        if is_quoted_from(quotation, alignment.all_text) or is_quoted_from(quotation, grounds.printed):
            continue
        wanted = bigrams(quotation)
        passages = [claim.text for claim in (*grounds.cited, *grounds.around)]
        passage = max(passages, key=lambda text: len(wanted & bigrams(text)))
        if len(wanted & bigrams(passage)) < _SAME_PASSAGE * len(wanted):
            yield Objection(Flaw.QUOTATION, exact, quotation, None, passage)
        else:
            original = _original(quotation, passage)
            yield Objection(
                Flaw.QUOTATION, exact and _differs(quotation, original, alignment), quotation, original, passage
            )


def _in_order(pieces: list[str], text: str) -> bool:
    position = 0
    for piece in pieces:
        position = text.find(piece, position)
        if position < 0:
            return False
        position += len(piece)
    return True


def _original(quotation: str, passage: str) -> str:
    """The whole words of the passage that the quotation was taken from."""
    blocks = SequenceMatcher(None, quotation, passage, autojunk=False).get_matching_blocks()
    shared = [block for block in blocks if block.size > 2]
    if not shared:
        return passage
    # A quotation that ends a sentence was taken from one that does, whatever became of its predicate.
    last = shared[-1].b + shared[-1].size - 1
    stop = (
        _SENTENCE_END.search(passage, last - 1, last + _LONGEST_PREDICATE) if _ENDS_SENTENCE.search(quotation) else None
    )
    end = stop.end() if stop else passage.find(" ", last)
    return passage[passage.rfind(" ", 0, shared[0].b + 1) + 1 : end if end > 0 else None]


def _differs(quotation: str, original: str, alignment: Alignment) -> bool:
    """In a noun, a figure or a predicate, rather than in a particle or in spelling."""
    quotation, original = _GLOSS.sub("", quotation), _BRACKET.sub("", original)
    pairs = [(quotation, original)] if _ELLIPSIS.search(quotation) else [(quotation, original), (original, quotation)]
    for one, other in pairs:
        nouns = (term.text for phrase in alignment.read(one).phrases for term in phrase.terms if term.legal)
        if any(word not in letters(other) for word in (*nouns, *re.findall(r"\d+", one))):
            return True
        if len(_NEGATION.findall(one)) > len(_NEGATION.findall(other)):
            return True
    if set(_QUANTIFIER.findall(quotation)) - set(_QUANTIFIER.findall(original)):
        return True
    return stance_of(quotation[-10:]) is not stance_of(original[-10:])
