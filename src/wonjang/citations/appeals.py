"""Appeals to authority that cite nothing: 판례에 따르면, 관련 법령상."""

import re
from bisect import bisect_left
from collections.abc import Sequence

from wonjang.citations.forms import Citation, DecisionCitation, OtherCitation, Span, StatuteCitation
from wonjang.citations.plain import PlainText
from wonjang.citations.sentences import sentence_spans

_ACCORDING_TO = r"(?:에\s?(?:따르면|의하면|따라|의하여|비추어)|상(?![가-힣])|상으로)"
_APPEAL = re.compile(
    rf"""(?P<decisions>(?:대법원\s?|헌법재판소\s?|헌재\s?)?(?:판례|판결례|결정례)들?(?:{_ACCORDING_TO}|의\s(?:태도|입장|견해)|[는도](?=\s)|에서[는도]|이다|입니다|가\s있)
        |(?:대법원|헌법재판소|헌재)(?:\s?(?:판결|결정){_ACCORDING_TO}|의\s(?:[가-힣]+된\s)?(?:태도|입장|견해)
            |[은는도](?=\s[^.]{{0,200}}?(?:판시|판단하였|판단했|판단한\s바|결정하였|결정했|보고\s있|보았|봅니다|입장))))
    |(?:관련|관계|현행)\s?(?:법령|법률|법규|법){_ACCORDING_TO}|법(?<![가-힣]법)(?:령|률)?에\s?(?:따르면|의하면)""",
    re.VERBOSE,
)
_POINTS_BACK = re.compile(r"(?:위|이|그|같은|해당|이러한|위와\s같은|앞서\s본|종전|기존)\s\Z")


def read_appeals(text: str, citations: Sequence[Citation]) -> tuple[Span, ...]:
    """The appeals with no citation of their kind in the same sentence, the one before or the one after."""
    plain = PlainText(text)
    appeals = [
        (plain.original_span(appeal.span()), DecisionCitation if appeal["decisions"] else StatuteCitation)
        for appeal in _APPEAL.finditer(plain.text)
        if not _POINTS_BACK.search(plain.text, max(0, appeal.start() - 7), appeal.start())
    ]
    if not appeals:
        return ()
    ends = [0, *(end for _, end in sentence_spans(text))]
    starts = {
        kind: sorted(citation.span[0] for citation in citations if isinstance(citation, (kind, OtherCitation)))
        for kind in (DecisionCitation, StatuteCitation)
    }
    uncited = []
    for span, kind in appeals:
        sentence = bisect_left(ends, span[1])
        first, last = ends[max(0, sentence - 2)], ends[min(len(ends) - 1, sentence + 1)]
        if bisect_left(starts[kind], first) == bisect_left(starts[kind], last):
            uncited.append(span)
    return tuple(uncited)
