"""The signs that a source is about something other than the statement."""

import math

from wonjang.grounding.alignment import Alignment

_TELLING = 0.35


def density(alignment: Alignment) -> float:
    """The fit of the closest passage, less what a passage of that length would have by chance."""
    return alignment.passage_fit - min(0.4, len(alignment.closest[0]) / 2000)


def applies_it(alignment: Alignment) -> bool:
    """Whether the statement ends in the source's own conclusion. The rest may then be the facts of a case."""
    last = [term for term in alignment.terms if term.legal][-1:]
    return any(term.rarity >= _TELLING and alignment.credit(term, alignment.closest[0]) == 1 for term in last)


def strayed(own: Alignment, rival: Alignment | None) -> dict[str, float]:
    """`rival` is the best other source, where one was looked for."""
    asserted = [term for phrase in own.assertions for term in phrase.terms]
    weights = [term.weight * own.credit(term, own.all_text) for term in own.terms]
    title = [term for word in own.read(own.grounds.heading).words[-3:] for term in word.terms]
    return {
        "fit": own.passage_fit,
        "fit_asserted": own.share(asserted, own.cited_text),
        "fit_conclusion": own.found([term for term in own.terms if term.legal][-2:], own.cited_text),
        "rarest_shared": max((term.rarity for term in own.terms if own.credit(term, own.cited_text) == 1), default=0.0),
        "title_used": sum(term.weight for term in title if own.repeats(term))
        / (sum(term.weight for term in title) or 1),
        "shared": math.log1p(sum(weights)),
        "copied": own.copied,
        "absent": math.log1p(
            min(8.0, sum(term.weight for term in own.terms if term.legal and not own.credit(term, own.all_text)))
        ),
        "decision": not own.grounds.statute,
        "rival_lead": density(rival) - density(own) if rival else 0.0,
        "rival_copied": rival.copied - own.copied if rival else 0.0,
    }
