"""What the support score is computed from. Each signal compares the statement with its source."""

import math
import re
from itertools import pairwise

from wonjang.grounding.alignment import Alignment, Echo
from wonjang.grounding.lexicon import CONSEQUENCES
from wonjang.grounding.party_rule import Parties
from wonjang.grounding.phrases import Mood, Phrase, Word
from wonjang.grounding.quantity_rule import Figures
from wonjang.grounding.stance import Stance, shifted
from wonjang.grounding.stance_rule import Stances, turned_verbs
from wonjang.grounding.term_rule import Swaps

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
        (
            "regardless",
            r"[계관]없이|불문|묻지 않|가리지 않|따질 것 없|볼 것 없|필요 없이|든 ",
            r"[계관]없|불문|불구|여부|묻지|든 ",
        ),
    )
}
_QUALIFIED = re.compile(r"원칙|[없않]는 한|아닌 한|예외(?! 없)|제외하[고면]|빼[고면]|다만|특별한 사정")
_HAS_EXCEPTION = re.compile(r"원칙|없는 한|아니하는 한|다만|단,|그러나|제외|특별한 사")
_CONCEDED = re.compile(r"라도|[어아여]도 |에도 |데도 |불[구문]|[관계상]없이|없이도|여부|만으로|다고 하여")
_NOT_ENOUGH = re.compile(r"만으로|다고 하여|단정|한하여|한정|부족")
_HEDGES = re.compile(r"만|[어아여해]야|없|않|아[니닙닌]|못|부족|한하|한정")
_INCLUDES = re.compile(r"도 |포함")
_EXCEPTS = re.compile(r"다만|제외|그러나")
_AMPLE = 12.0  # the weight of shared terms past which more tell nothing
_BACKWARDS, _FORWARDS = 12, 60  # characters


def signals(
    alignment: Alignment, figures: Figures, swaps: Swaps, parties: Parties, stances: Stances
) -> dict[str, float]:
    return {
        **_coverage(alignment),
        **_additions(alignment),
        **_order(alignment),
        **_conditions(alignment),
        **_wording(alignment),
        "polarity_gap": stances.polarity_gap,
        "modality_gap": stances.modality_gap,
        "telling_gap": stances.telling_gap,
        "ruling_used": stances.used,
        "new_denial": bool(stances.unheard & {Stance.NOT, Stance.NEED_NOT}),
        "new_duty": Stance.MUST in stances.unheard,
        "new_power": Stance.MAY in stances.unheard,
        "head_shifted": max((_shift(phrase.head, alignment) for phrase in alignment.assertions), default=0.0),
        "turned_verb": len(list(turned_verbs(alignment))) == 1,
        "figure_confirmed": min(figures.confirmed, 1),
        "loose_swap": min(swaps.loose, 2),
        "displaced_party": min(swaps.displaced, 1),
        "replaced": swaps.replaced,
        "recast": min(parties.recast, 2),
        "other_agent": parties.other_agent,
    }


def _coverage(alignment: Alignment) -> dict[str, float]:
    """How much of the statement the source has, and how much of the closest passage the statement."""
    passage = f"{alignment.grounds.heading} {alignment.closest[0]}"
    asserted = [term for phrase in alignment.assertions for term in phrase.terms if term.legal or term.synonyms]
    theirs = [term for word in alignment.readings[0].words for term in word.terms if term.legal]
    rulings = (phrase for reading in alignment.readings for phrase in reading.phrases if phrase.mood is Mood.ASSERTION)
    return {
        "fit_conclusion": alignment.share(asserted[-4:], passage),
        "shared": math.log1p(min(_AMPLE, alignment.found(alignment.terms, alignment.cited_text))),
        "passage_used": sum([term.weight for term in theirs if alignment.repeats(term)])
        / (sum([term.weight for term in theirs]) or 1),
        "passage_length": math.log1p(len(alignment.readings[0].words) / 10),
        "same_outcome": any(alignment.repeats(phrase.head.terms[-1]) for phrase in rulings if phrase.head.terms),
        "decision": not alignment.grounds.statute,
    }


def _additions(alignment: Alignment) -> dict[str, float]:
    """The terms of law that the statement has and the source has not."""
    legal = [term for term in alignment.terms if term.legal]
    new = [term for term in legal if alignment.credit(term, alignment.all_text) < 0.5]
    asserted = [term for term in new if any(term in phrase.terms for phrase in alignment.assertions)]
    here = " ".join(
        (alignment.grounds.heading, *alignment.closest[:2], *(claim.text for claim in alignment.grounds.leaned_on))
    )
    strongest = max((term.fidelity for term in asserted), default=0.0)
    return {
        "added": math.log1p(sum(term.fidelity for term in new)),
        "added_asserted": math.log1p(sum(term.fidelity for term in asserted)),
        "added_last": sum(term.fidelity for term in legal[-3:] if not alignment.credit(term, here)),
        "added_to_copy": max(0.0, alignment.copied - 0.4) * strongest,
        "added_consequence": min(2, sum(term.text in CONSEQUENCES for term in asserted)),
        "added_listed": min(2, sum(term.text in alignment.vocabulary.listed for term in asserted)),
    }


def _wording(alignment: Alignment) -> dict[str, float]:
    statement, near = alignment.statement, " ".join(alignment.closest)
    return {
        **{
            name: bool(said.search(statement)) and not source.search(near) for name, (said, source) in _SWEEPING.items()
        },
        "takes_for_enough": bool(_NOT_ENOUGH.search(alignment.closest[0])) and not _HEDGES.search(statement),
        "keeps_exception": bool(_QUALIFIED.search(statement) and _HAS_EXCEPTION.search(alignment.cited_text)),
        "also": any(
            word.ending == "도" and _left_out(echoes)
            for word, echoes in zip(alignment.words, alignment.echoes, strict=True)
        ),
    }


def _left_out(echoes: list[Echo]) -> bool:
    """Whether the source names it as an exception, and never as included."""
    if any(_INCLUDES.search(echo.passage, echo.word.span[0], echo.word.span[1] + 14) for echo in echoes):
        return False
    return any(echo.word.stance.denies or _EXCEPTS.search(echo.passage, 0, echo.word.span[1] + 8) for echo in echoes)


def _order(alignment: Alignment) -> dict[str, float]:
    """Whether the words that the source has are said of the same things there, and in one run."""
    places = [echoes[0] for echoes in alignment.echoes if echoes]
    splices = sum(
        one.passage != other.passage or not -_BACKWARDS < other.word.span[0] - one.word.span[0] < _FORWARDS
        for one, other in pairwise(places)
    )
    return {
        "scattered": sum(echo.context < 0.3 for echo in places) / (len(places) + 2),
        "contrast_loose": min(
            2, sum(_loosely_placed(*pair, alignment) for pair in zip(alignment.words, alignment.echoes, strict=True))
        ),
        "spliced": splices / (len(places) + 3),
    }


def _loosely_placed(word: Word, echoes: list[Echo], alignment: Alignment) -> bool:
    """The source has an opposite of the term, and nothing shows that the term is the right one here."""
    rivals = alignment.vocabulary.listed.get(word.terms[-1].text, ())
    return not (echoes and echoes[0].context >= 1.5) and any(rival in alignment.cited_text for rival in rivals)


def _shift(head: Word, alignment: Alignment) -> float:
    """How much likelier it is that the source has may for must, or must for may, at that very word."""
    echoes = alignment.echoes[alignment.words.index(head)] if head.terms else []
    otherwise = [echo.context for echo in echoes if shifted(head.stance, echo.word.stance)]
    alike = max((echo.context for echo in echoes if echo.word.stance is head.stance), default=0)
    return max(0.0, min(1.0, max(otherwise) - alike + 0.3)) if otherwise else 0.0


def _conditions(alignment: Alignment) -> dict[str, float]:
    """Whether the statement keeps the source's conditions, or says that one of them does not matter."""
    turned = dict.fromkeys(Mood, 0.0)
    kept = []  # words that both deny
    for word, echoes in zip(alignment.words, alignment.echoes, strict=True):
        best = {True: -0.6, False: -0.6}
        for echo in reversed(echoes):
            best[echo.word.stance.denies == word.stance.denies] = echo.context
        turned[word.mood] = max(turned[word.mood], min(1.0, (best[False] - best[True]) / 1.5))
        if word.stance.denies and best[True] >= max(0, best[False] - 0.5):
            kept.append(word)
    conceded = [phrase for phrase in alignment.phrases if phrase.mood is Mood.CONCESSION]
    waived = [_waived(phrase, alignment) for phrase in conceded if phrase.head not in kept]
    return {
        "turned_conceded": turned[Mood.CONCESSION],
        "turned_supposed": turned[Mood.CONDITION],
        "turned_both": min(turned[Mood.CONDITION], turned[Mood.ASSERTION]),
        "denies_too": any(word.mood is Mood.ASSERTION for word in kept),
        "concedes_too": bool(conceded) and all(each < 0 for each in waived),
        "concedes_and_affirms": bool(conceded)
        and not any(phrase.head.stance.denies for phrase in alignment.assertions),
        "concedes_alone": bool(waived) and not _CONCEDED.search(alignment.closest[0]),
        "concedes_condition": max(waived, default=0.0),
    }


def _waived(conceded: Phrase, alignment: Alignment) -> float:
    """Above 0 if the source makes a condition of what the statement concedes, below 0 if it concedes it too."""
    best = {True: 0.0, False: 0.0}
    for phrase in (phrase for reading in alignment.readings for phrase in reading.phrases):
        if share := alignment.share(conceded.terms[-4:], phrase.text):
            concedes = bool(_CONCEDED.search(f"{phrase.text} "))
            best[concedes] = max(best[concedes], share)
    return best[False] - 1.3 * best[True]
