"""Chooses what to quote of one decision, and whether it adds anything to the articles."""

import re
from collections.abc import Sequence

from wonjang.agent.paragraphs import Nearness, sought_by
from wonjang.evidence.ledger import Entry
from wonjang.evidence.sources import Passage
from wonjang.law.refs import CONSTITUTIONAL_COURT, SUPREME_COURT

# A holding is quoted if it has this share of the question, and this much more of it than the articles have.
NEAR_HOLDING, NEARER_THAN_STATUTES = 0.65, 0.25
NEAR_IN_A_LEADING_CASE = 0.35
LONGEST_HOLDING = 650  # characters
_OF_ITS_OWN_FACTS = re.compile(
    r"사안에서|사례\.?$|[甲乙]|원심|피고인[이은]|[원피]고[가는]|여부\W*$|[적소]극\)|(?<![가-힣])구 \S"
)
_ONE_OF_ITS_REASONS = re.compile("[①-⑳]")
# What was so, or was once held. Alone, 만 60세라는 견해를 유지하여 왔다 reads as the very rule that the court gave up.
_NARRATES = re.compile(r"(?:[았었였왔했]다|[고바] 있다)\W*$")
_NAMED_FOR = re.compile(r"\[.*\]|\([^()]* 사건\)")
_OPENS_REASONS = re.compile(r"이유는 다음과 같다\.$")
_CONCLUDES = re.compile("따라서|그러므로|결국|요컨대|그렇다면")
_CONTINUES = re.compile(
    r"따라서|그러므로|그러나|그런데|그리고|또한|한편|나아가|다만|즉|여기[서에]|이[는때와러런를에] ?|[이그위] |그러한|반면"
)


def holding(entry: Entry, question: str, nearness: Nearness, covered: float | None) -> set[Passage]:
    """The rule nearest to the question, after the sentence that it continues.

    Beside articles that hold `covered` of the question, only a highest court's general rule that says more is quoted.
    A leading case, which the court named for the very issue, need not repeat the question's words.
    """
    sentences, identity, sought = entry.citable, entry.source.identity, sought_by(question)
    named, *scores = nearness([issue_of(entry), *(each.text for each in sentences)])
    # The rule that ends a history seldom names its subject again.
    for index, before in enumerate(sentences[:-1]):
        if _NARRATES.search(before.text):
            scores[index + 1] = max(scores[index : index + 2])

    def fit(index: int) -> tuple[bool, float]:
        text = sentences[index].text
        favoured = bool(_CONCLUDES.match(text)) + any(given.search(text) for given in sought)
        states_a_rule = not (_NARRATES.search(text) or (covered is not None and _OF_ITS_OWN_FACTS.search(text)))
        return states_a_rule, scores[index] * 1.4**favoured / (1 + len(text) / 800)

    last = max(range(len(sentences)), key=fit)
    passages = sentences[last - bool(last and _CONTINUES.match(sentences[last].text)) : last + 1]
    # What follows the reasons may be another point, so the rule must itself be about the question.
    rule = _rule_before_reasons(sentences, last)
    if rule and 2 * nearness([" ".join(each.text for each in rule)])[0] >= scores[last]:
        passages = rule
    if covered is None:
        return set(passages)
    leading = named >= covered + NEARER_THAN_STATUTES and scores[last] >= NEAR_IN_A_LEADING_CASE
    opening = passages[0].text
    stands_alone = not (_CONTINUES.match(opening) or _ONE_OF_ITS_REASONS.match(opening))
    adds = stands_alone and scores[last] >= max(NEAR_HOLDING, covered + NEARER_THAN_STATUTES)
    general = not any(_OF_ITS_OWN_FACTS.search(each.text) for each in passages)
    reported = identity["court"] in (SUPREME_COURT, CONSTITUTIONAL_COURT) and "warning" not in identity
    short = sum(len(each.text) for each in passages) <= LONGEST_HOLDING
    return set(passages) if general and reported and short and (leading or adds) else set()


def issue_of(entry: Entry) -> str:
    """What the court itself named a leading case for; empty for any other."""
    return " ".join(each[1:-1] for each in _NAMED_FOR.findall(entry.source.title))


def _rule_before_reasons(sentences: Sequence[Passage], chosen: int) -> tuple[Passage, ...]:
    """A headnote may state its rule and then argue for it at length. The rule is quoted, not one of the arguments."""
    turns = [index for index, each in enumerate(sentences) if _OPENS_REASONS.search(each.text)]
    rule = tuple(sentences[: turns[0]]) if len(turns) == 1 and turns[0] < chosen else ()
    return rule if sum(len(each.text) for each in rule) <= LONGEST_HOLDING else ()
