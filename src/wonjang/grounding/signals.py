"""What the support score is computed from. Each signal compares the statement with its source."""

import math
import re
from collections.abc import Sequence
from itertools import pairwise

from wonjang.grounding.alignment import Alignment
from wonjang.grounding.lexicon import CONSEQUENCES
from wonjang.grounding.party_rule import Parties
from wonjang.grounding.phrases import Mood, Phrase
from wonjang.grounding.quantity_rule import Figures
from wonjang.grounding.stance import Stance, opposed, shifted
from wonjang.grounding.stance_rule import Stances, turned_verbs
from wonjang.grounding.term_rule import Swaps
from wonjang.grounding.words import Term

# Words that widen or narrow a rule. Each is harmless where the source has one of its kind.
_SWEEPING = {
    name: (re.compile(said), re.compile(source))
    for name, said, source in (
        (
            "always",
            r"언제나|언제든|항상|(?<![가-힣])늘 |무조건|예외 없이|어떤 경우에도|영구|제한 없이",
            r"언제|항상|어떠한|어느 경우",
        ),
        ("at_once", r"당연히|자동으로|저절로|그것만으로|그대로", r"당연|그대로|곧"),
        ("all", r"전액|전부|모든|일체|빠짐없이|전혀", r"전액|전부|모든|모두|일체|전체|전원|포괄|제반"),
        (
            "enough",
            r"기만 [하해]|(?<![지\d천백])만 (?!원)(?:\S+ ){0,2}\S+면|만으로(?!는)|사실 하나로|면 충분",
            r"만으로|만 하면|자체로|충분|족하",
        ),
        (
            "only",
            r"[을를에로서]만 |만을 |만이 |[할일될을] 뿐(?!만| 아니)|그친|그치|비로소|한하|야만",
            r"한하|한한|한정|만을|만이|에만|로만|게만|뿐|불과|비로소|그치|[어여아]야 (?!한)",
        ),
        ("even", r"(?<![날때전일년월시])까지(?:도)? |[은는] 물론", r"까지|외에|뿐|물론"),
        ("free", r"선택|재량|자유롭|스스로|마음대로|알아서|직권", r"선택|재량|자유|스스로|임의|직권|직접"),
        ("instead", r"[이가] 아니라|[와과] 달리", r"아니|않|없|달리|불구"),
        (
            "regardless",
            r"[계관]없이|불문|묻지 않|가리지 않|따질 것 없|볼 것 없|필요 없이|든 ",
            r"[계관]없|불문|불구|여부|묻지|든 ",
        ),
        ("surely", r"반드시|꼭 ", r"야 [하한]|의무"),
    )
}
_QUALIFIED = re.compile(r"원칙|[없않]는 한|아닌 한|예외(?! 없)|제외하[고면]|빼[고면]|다만|특별한 사정")
_HAS_EXCEPTION = re.compile(r"원칙|없는 한|아니하는 한|다만|단,|그러나|제외|특별한 사")
_CONCEDED = re.compile(r"라도|[어아여]도 |에도 |데도 |불[구문]|[관계상]없이|없이도|여부|만으로|다고 하여")
_NOT_ENOUGH = re.compile(r"만으로|다고 하여|단정|한하여|한정|부족")
_HEDGES = re.compile(r"만|[어아여해]야|없|않|아[니닙닌]|못|부족|한하|한정")
_INCLUDES = re.compile(r"도 |포함")
_EXCEPTS = re.compile(r"다만|제외|그러나")
_BACKWARDS, _FORWARDS = 12, 60  # characters


def signals(
    alignment: Alignment, figures: Figures, swaps: Swaps, parties: Parties, stances: Stances
) -> dict[str, float]:
    near = " ".join(alignment.closest)
    return {
        **coverage(alignment),
        **_additions(alignment),
        **_order(alignment),
        **_conditions(alignment),
        **_heads(alignment),
        "only_a_question": not any(phrase.mood is Mood.ASSERTION for phrase in alignment.readings[0].phrases),
        "takes_for_enough": bool(_NOT_ENOUGH.search(alignment.closest[0])) and not _HEDGES.search(alignment.statement),
        **{
            name: bool(said.search(alignment.statement)) and not source.search(near)
            for name, (said, source) in _SWEEPING.items()
        },
        "polarity_gap": stances.polarity_gap,
        "modality_gap": stances.modality_gap,
        "telling_gap": stances.telling_gap,
        "agreement": stances.agreement,
        "new_denial": bool(stances.unheard & {Stance.NOT, Stance.NEED_NOT}),
        "new_duty": Stance.MUST in stances.unheard,
        "new_power": Stance.MAY in stances.unheard,
        "figure_confirmed": min(figures.confirmed, 1),
        "figure_of_facts": min(figures.facts, 1),
        "loose_swap": min(swaps.loose, 2),
        "displaced_party": min(swaps.displaced, 1),
        "replaced": swaps.replaced,
        "recast": min(parties.recast, 2),
        "other_agent": parties.other_agent,
        "figure_unanchored": figures.unanchored,
        "ruling_used": stances.used,
        "turned_verb": len(list(turned_verbs(alignment))) == 1,
    }


def coverage(alignment: Alignment) -> dict[str, float]:
    """How much of the statement the source has: of all of it, of what it asserts, and of its conclusion."""
    cited, passage = alignment.cited_text, f"{alignment.grounds.heading} {alignment.closest[0]}"
    asserted = [term for phrase in alignment.assertions for term in phrase.terms]
    conclusion = [term for term in asserted if term.legal or term.synonyms][-4:]
    return {
        "fit": alignment.fit,
        "fit_passage": alignment.passage_fit,
        "fit_asserted": alignment.share(asserted, cited),
        "fit_conclusion": alignment.share(conclusion, cited),
        "fit_conclusion_passage": alignment.share(conclusion, passage),
        "fit_weakest": min((_smoothed_share(phrase.terms, alignment) for phrase in alignment.assertions), default=0.0),
        "fit_elsewhere": alignment.share(alignment.terms, alignment.all_text) - alignment.fit,
        "shared": math.log1p(min(6.0, alignment.found(alignment.terms, cited))),
        "length": math.log1p(max(0.0, alignment.found(alignment.terms, cited) - 6)),
        "decision": not alignment.grounds.statute,
    }


def strayed(own: Alignment, rival: Alignment | None) -> dict[str, float]:
    """The signs that a source is about something else. `rival` is the best other source, where one was looked for."""
    absent = [term for term in own.terms if term.legal and not own.credit(term, own.all_text)]
    lead = density(rival) - density(own) if rival else 0.0
    return {
        **coverage(own),
        "absent": math.log1p(sum(term.weight for term in absent)),
        "linked": math.log1p(sum(max(echo.context for echo in echoes) for echoes in own.echoes if echoes)),
        "rival_lead": lead,
        "rival_copied": rival.copied - own.copied if rival else 0.0,
    }


def density(alignment: Alignment) -> float:
    """The fit of the closest passage, less what a passage of that length would have by chance."""
    return alignment.passage_fit - min(0.4, len(alignment.closest[0]) / 2000)


def _smoothed_share(terms: Sequence[Term], alignment: Alignment) -> float:
    return (alignment.found(terms, alignment.cited_text) + 0.3) / (sum(term.weight for term in terms) + 0.4)


def _additions(alignment: Alignment) -> dict[str, float]:
    """The terms of law that the statement has and the source has not, and the reverse."""
    new = {term.text for term in alignment.terms if term.legal and alignment.credit(term, alignment.all_text) < 0.5}
    asserted = {term for phrase in alignment.assertions for term in phrase.terms if term.text in new}
    heads = [phrase.head.terms[-1] for phrase in alignment.assertions if phrase.head.terms]
    compounds = [word.stem for phrase in alignment.assertions for word in phrase.words if len(word.terms) > 1]
    squeezed = alignment.all_text.replace(" ", "") if compounds else ""
    theirs = [term for word in alignment.readings[0].words for term in word.terms if term.legal]
    their_heads = [
        p.head.terms[-1]
        for each in alignment.readings
        for p in each.phrases
        if p.mood is Mood.ASSERTION and p.head.terms
    ]
    here = " ".join(
        (alignment.grounds.heading, *alignment.closest[:2], *(claim.text for claim in alignment.grounds.leaned_on))
    )
    imported = [
        term for term in alignment.terms if term.legal and term.text not in new and not alignment.credit(term, here)
    ]
    last = [term for term in alignment.terms if term.legal][-3:]
    strongest = max((term.fidelity for term in asserted), default=0.0)
    return {
        "added": math.log1p(sum(term.fidelity for term in alignment.terms if term.text in new)),
        "added_asserted": math.log1p(math.fsum(term.fidelity for term in asserted)),
        "added_strongest": strongest,
        "added_any": any(term.legal and not alignment.credit(term, here) for term in alignment.terms),
        "added_here": math.log1p(math.fsum(term.fidelity for term in imported)),
        "added_last": sum(term.fidelity for term in last if not alignment.credit(term, here)),
        "added_to_copy": max(0.0, alignment.copied - 0.4) * strongest,
        "added_consequence": min(2, sum(term.text in CONSEQUENCES for term in asserted)),
        "added_listed": min(2, sum(term.text in alignment.vocabulary.listed for term in asserted)),
        "added_head": any(head.text in new for head in heads),
        "added_compound": min(2, sum(compound not in squeezed for compound in compounds)),
        "passage_used": sum(term.weight for term in theirs if alignment.repeats(term))
        / (sum(t.weight for t in theirs) or 1),
        "same_outcome": any(alignment.repeats(head) for head in their_heads),
    }


def _order(alignment: Alignment) -> dict[str, float]:
    """Whether the words that the source has are said of the same things there."""
    contexts = [max(echo.context for echo in echoes) for echoes in alignment.echoes if echoes]
    tail = 0.0
    for word, echoes in zip(reversed(alignment.words), reversed(alignment.echoes), strict=True):
        if echoes:
            break
        tail += sum(term.weight for term in word.terms)
    return {
        "scattered": sum(context < 0.3 for context in contexts) / (len(contexts) + 2),
        "unmatched_tail": math.log1p(tail),
        "last_context": min(2.0, sum(contexts[-3:]) / 3),
        "spliced": _spliced(alignment) / (len(contexts) + 3),
        "also": any(
            word.ending == "도"
            and not any(_INCLUDES.search(echo.passage, echo.word.span[0], echo.word.span[1] + 14) for echo in echoes)
            for word, echoes in zip(alignment.words, alignment.echoes, strict=True)
            if echoes
            and any(
                echo.word.stance.denies or _EXCEPTS.search(echo.passage, 0, echo.word.span[1] + 8) for echo in echoes
            )
        ),
    }


def _heads(alignment: Alignment) -> dict[str, float]:
    """What the source says at the very word on which each assertion hangs."""
    turned = changed = 0.0
    echoed = []
    for phrase in alignment.assertions:
        said = phrase.head.stance
        echoes = alignment.echoes[alignment.words.index(phrase.head)] if phrase.head.terms else []
        against = max((echo.context for echo in echoes if opposed(said, echo.word.stance)), default=-9)
        otherwise = max((echo.context for echo in echoes if shifted(said, echo.word.stance)), default=-9)
        alike = [
            echo.context for echo in echoes if echo.word.stance is said or (said.denies and echo.word.stance.denies)
        ]
        turned = max(turned, min(1.0, against - max(alike, default=0)))
        changed = max(changed, min(1.0, otherwise - max(alike, default=0) + 0.3))
        echoed.append(min(2.0, max(alike, default=0)) / 2)
    return {"head_turned": turned, "head_shifted": changed, "head_echoed": min(echoed, default=0.0)}


def _spliced(alignment: Alignment) -> int:
    """Places where the statement leaves one sentence or branch of the source for another, or turns back."""
    places = [max(echoes, key=lambda echo: echo.context) for echoes in alignment.echoes if echoes]
    return sum(
        one.passage != other.passage or not -_BACKWARDS < other.word.span[0] - one.word.span[0] < _FORWARDS
        for one, other in pairwise(places)
    )


def _conditions(alignment: Alignment) -> dict[str, float]:
    """Whether the statement keeps the source's conditions, or says that one of them does not matter."""
    turned = dict.fromkeys(Mood, 0.0)
    kept = []  # words that both deny
    for word, echoes in zip(alignment.words, alignment.echoes, strict=True):
        best = {True: -0.6, False: -0.6}
        for echo in echoes:
            agreed = echo.word.stance.denies == word.stance.denies
            best[agreed] = max(best[agreed], echo.context)
        turned[word.mood] = max(turned[word.mood], min(1.0, (best[False] - best[True]) / 1.5))
        if word.stance.denies and best[True] >= max(0, best[False] - 0.5):
            kept.append(word)
    conceded = [phrase for phrase in alignment.phrases if phrase.mood is Mood.CONCESSION]
    source = [phrase for reading in alignment.readings for phrase in reading.phrases]
    denies = any(phrase.head.stance.denies for phrase in alignment.assertions)
    return {
        "turned_asserted": turned[Mood.ASSERTION],
        "turned_conceded": turned[Mood.CONCESSION],
        "turned_supposed": turned[Mood.CONDITION],
        "turned_both": min(turned[Mood.CONDITION], turned[Mood.ASSERTION]),
        "denies_alone": denies and not any(word.mood is Mood.ASSERTION for word in kept),
        "denies_too": any(word.mood is Mood.ASSERTION for word in kept),
        "concedes": bool(conceded),
        "concedes_too": bool(conceded)
        and all(phrase.head in kept or _waived(phrase, source, alignment) < 0 for phrase in conceded),
        "concedes_and_affirms": bool(conceded) and not denies,
        "concedes_alone": any(phrase.head not in kept for phrase in conceded)
        and not _CONCEDED.search(alignment.closest[0]),
        "concedes_absence": any(phrase.head.stance.denies for phrase in conceded),
        "concedes_condition": max(
            (_waived(phrase, source, alignment) for phrase in conceded if phrase.head not in kept), default=0.0
        ),
        "keeps_exception": bool(_QUALIFIED.search(alignment.statement) and _HAS_EXCEPTION.search(alignment.cited_text)),
    }


def _waived(conceded: Phrase, source: list[Phrase], alignment: Alignment) -> float:
    """Above 0 if the source makes a condition of what the statement concedes, below 0 if it concedes it too."""
    terms = conceded.terms[-4:]
    best = {True: 0.0, False: 0.0}
    for phrase in source:
        concedes = bool(_CONCEDED.search(f"{phrase.text} "))
        best[concedes] = max(best[concedes], alignment.share(terms, phrase.text))
    return best[False] - 1.3 * best[True]
