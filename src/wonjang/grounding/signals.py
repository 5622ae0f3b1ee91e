"""What the support score is computed from. Each signal compares the statement with its source."""

import math
import re
from itertools import pairwise

from wonjang.grounding.grounds import Alignment
from wonjang.grounding.lexicon import CONSEQUENCES
from wonjang.grounding.phrases import Mood, Phrase
from wonjang.grounding.quantity_rule import Figures
from wonjang.grounding.quotation_rule import bigrams
from wonjang.grounding.stance_rule import Stances
from wonjang.grounding.term_rule import Swaps
from wonjang.grounding.words import Term

# Words that widen a rule. Each is harmless where the source has one of its kind.
_SWEEPING = tuple(
    (re.compile(said), re.compile(source))
    for said, source in (
        (r"언제나|언제든|항상|무조건|예외 없이|어떤 경우에도|영구", r"언제|항상|어떠한"),
        (r"당연히|자동으로|곧바로|그 즉시|바로 ", r"당연|즉시|지체|바로|곧"),
        (r"전액|전부|모든|모두|일체|빠짐없이", r"전액|전부|모든|모두|일체|전체|전원|포괄|제반"),
        (r"기만 하면|만 (?:\S+ )?\S+면|만으로(?!는)|사실 하나로", r"만으로|만 하면|자체로|충분|족하"),
        (
            r"[을를에로]만 |만을 |만이 |[할일될을] 뿐(?!만| 아니)|그친|그치|비로소",
            r"한하|한정|만을|만이|에만|로만|뿐|불과|비로소|그치|[어여아]야 (?!한)|아니",
        ),
        (r"까지(?:도)? (?!는)", r"까지|포함|외에|뿐"),
        (r"선택|재량|자유롭|스스로|마음대로|직권", r"선택|재량|자유|스스로|임의|직권|수 있다"),
        (r"[이가] 아니라|[와과] 달리", r"아니|않|없|달리|불구"),
    )
)
_QUALIFIED = re.compile(r"원칙|[없않]는 한|아닌 한|예외(?! 없)|제외하[고면]|빼[고면]|다만|특별한 사정")
_HAS_EXCEPTION = re.compile(r"원칙|없는 한|아니하는 한|다만|단,|그러나|제외|특별한 사")
_CONCEDED = re.compile(r"라도|[어아여]도 |에도 |불[구문]|[관계상]없이|없이도|여부|만으로|아니[하며고다]|않|없다|포함")
_NEAR = 25  # characters within which two terms are said of each other


def signals(alignment: Alignment, figures: Figures, swaps: Swaps, stances: Stances) -> dict[str, float]:
    return {
        **_coverage(alignment),
        **_additions(alignment),
        **_wording(alignment),
        **_conditions(alignment),
        "polarity_gap": stances.polarity_gap,
        "modality_gap": stances.modality_gap,
        "agreement": stances.agreement,
        "figure_confirmed": min(figures.confirmed, 1),
        "figure_unexplained": min(figures.unexplained, 1),
        "loose_swap": min(swaps.loose, 2),
        "displaced_party": min(swaps.displaced, 1),
        "decision": not alignment.grounds.statute,
    }


def _coverage(alignment: Alignment) -> dict[str, float]:
    """How much of the statement the source has: of all of it, of what it asserts, and of its conclusion."""
    cited, passage = alignment.cited_text, f"{alignment.grounds.heading} {alignment.closest[0]}"
    asserted = [term for phrase in alignment.assertions for term in phrase.terms]
    conclusion = [term for term in asserted if term.legal or term.synonyms][-4:]
    said = " ".join((alignment.statement, *(synonym for term in alignment.terms for synonym in term.synonyms)))
    theirs = [term for word in alignment.source_words[0][1] for term in word.terms if term.legal]
    return {
        "fit": alignment.fit,
        "fit_passage": alignment.share(alignment.terms, passage),
        "fit_asserted": alignment.share(asserted, cited),
        "fit_conclusion": alignment.share(conclusion, cited),
        "fit_conclusion_passage": alignment.share(conclusion, passage),
        "fit_weakest": min((_smoothed_share(phrase, alignment) for phrase in alignment.assertions), default=0.0),
        "fit_elsewhere": alignment.share(alignment.terms, alignment.all_text) - alignment.fit,
        "shared": math.log1p(alignment.found(alignment.terms, cited)),
        "passage_used": sum(term.weight for term in theirs if term.text in said) / (sum(t.weight for t in theirs) or 1),
    }


def _smoothed_share(phrase: Phrase, alignment: Alignment) -> float:
    terms = phrase.terms
    return (alignment.found(terms, alignment.cited_text) + 0.3) / (sum(term.weight for term in terms) + 0.4)


def _additions(alignment: Alignment) -> dict[str, float]:
    """The terms of law that the statement has and the source has not."""

    def added(terms: list[Term]) -> list[Term]:
        return list({t.text: t for t in terms if t.legal and alignment.credit(t, alignment.all_text) < 0.5}.values())

    asserted = added([term for phrase in alignment.assertions for term in phrase.terms])
    heads = [phrase.head.terms[-1] for phrase in alignment.assertions if phrase.head.terms]
    compounds = [word.stem for phrase in alignment.assertions for word in phrase.words if len(word.terms) > 1]
    squeezed = alignment.all_text.replace(" ", "")
    return {
        "added": math.log1p(sum(term.fidelity for term in added(alignment.terms))),
        "added_asserted": math.log1p(sum(term.fidelity for term in asserted)),
        "added_strongest": max((term.fidelity for term in asserted), default=0.0),
        "added_consequence": min(2, sum(term.text in CONSEQUENCES for term in asserted)),
        "added_listed": min(2, sum(term.text in alignment.vocabulary.listed for term in asserted)),
        "added_head": bool(added(heads)),
        "added_compound": min(2, sum(compound not in squeezed for compound in compounds)),
        "everyday": sum(not term.legal for term in alignment.terms) / (len(alignment.terms) or 1),
    }


def _wording(alignment: Alignment) -> dict[str, float]:
    """A copy with one word changed is a fault more often than a free paraphrase with many."""
    said, cited = bigrams(alignment.statement), " ".join(alignment.closest)
    copied = len(said & bigrams(cited)) / (len(said) or 1)
    nouns = [term for word in alignment.words for term in word.terms if term.legal]
    novel = max((term.weight * (1 - alignment.credit(term, alignment.all_text)) for term in nouns), default=0.0)
    pairs = [(one.text, other.text) for one, other in pairwise(nouns) if one.text in cited and other.text in cited]
    return {
        "copied": copied,
        "copy_altered": max(0.0, copied - 0.55) * min(1.0, 2 * novel),
        "scattered": sum(not _near(*pair, cited) for pair in pairs) / (len(pairs) + 2),
        "sweeping": min(2, sum(bool(s.search(alignment.statement)) and not t.search(cited) for s, t in _SWEEPING)),
    }


def _near(one: str, other: str, text: str) -> bool:
    place = text.find(one)
    while place >= 0:
        if other in text[max(0, place - _NEAR) : place + _NEAR]:
            return True
        place = text.find(one, place + 1)
    return False


def _conditions(alignment: Alignment) -> dict[str, float]:
    """Whether the statement keeps the source's conditions, or says that one of them does not matter."""
    stances: dict[str, set[bool]] = {}
    for _, words in alignment.source_words:
        for word in words:
            if word.terms:
                stances.setdefault(word.terms[-1].text, set()).add(word.stance.denies)
    turned = [
        (phrase.mood, word.stance.denies)
        for phrase in alignment.phrases
        for word in phrase.words
        if word.terms and stances.get(word.terms[-1].text) == {not word.stance.denies}
    ]
    conceded = [phrase for phrase in alignment.phrases if phrase.mood is Mood.CONCESSION]
    source = [phrase for passage in alignment.closest for phrase in alignment.read(passage)]
    return {
        "turned_asserted": any(mood is Mood.ASSERTION for mood, _ in turned),
        "turned_conceded": any(mood is Mood.CONCESSION for mood, _ in turned),
        "turned_supposed": any(mood is Mood.CONDITION for mood, _ in turned),
        "concedes": bool(conceded),
        "concedes_alone": bool(conceded) and not _CONCEDED.search(alignment.closest[0]),
        "concedes_absence": any(phrase.head.stance.denies for phrase in conceded),
        "concedes_condition": max((_waived(phrase, source, alignment) for phrase in conceded), default=0.0),
        "keeps_exception": bool(_QUALIFIED.search(alignment.statement) and _HAS_EXCEPTION.search(alignment.cited_text)),
    }


def _waived(conceded: Phrase, source: list[Phrase], alignment: Alignment) -> float:
    """Above 0 if the source makes a condition of what the statement concedes, below 0 if it concedes it too."""
    terms = conceded.terms[-4:]

    def best(*moods: Mood) -> float:
        return max((alignment.share(terms, phrase.text) for phrase in source if phrase.mood in moods), default=0.0)

    return best(Mood.CONDITION) - best(Mood.CONCESSION)
