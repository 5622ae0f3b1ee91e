"""Trains the networks of search on the corpus in WONJANG_HOME, and writes their weights into the package.

python -m training.search_ranker [--all]

A quarter of the questions is held out and reported on. With --all, they are trained on too.
"""

import sys
import tempfile
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from datetime import date
from pathlib import Path

import msgspec
import numpy as np
from msgspec import Struct

from training.search_fitting import fit
from training.search_questions import Question, headnote_questions, set_aside, written_questions
from wonjang.corpus.schema import article_key
from wonjang.corpus.search import network
from wonjang.corpus.search.building import build_index
from wonjang.corpus.search.network import Network, Weights, sigmoid, softmax
from wonjang.corpus.search.query import Query, read_query
from wonjang.corpus.search.ragged import Flags, Floats
from wonjang.corpus.search.ranking import Candidates, Index, Weighted, profile_strength, second_features, weigh
from wonjang.service.office import Wonjang

# How much of the training each group of questions gets.
SHARES = {"headnotes": 0.2, "everyday": 0.2, "stories": 0.3, "cases": 0.3}
CALIBRATION = 0.3  # the weight of getting each article's chance right, beside getting the order right


class Example(Struct, frozen=True):
    question: Question
    weighted: Weighted
    found: Candidates
    gold: Flags

    @property
    def target(self) -> Floats:
        return self.gold / self.gold.sum()


def examples_of(
    questions: Sequence[Question], index: Index, day: date, weighing: Callable[[Query], Weighted]
) -> list[Example]:
    tables, examples = index.tables, []
    for question in questions:
        weighted = weighing(read_query(question.text, tables))
        if found := index.candidates(weighted, index.points(weighted), day):
            wanted = {(law_id, article_key(number)) for law_id, number in question.gold}
            laws, keys = tables.laws.ids[tables.articles.law[found.rows]], tables.articles.key[found.rows]
            gold = np.array([each in wanted for each in zip(laws.tolist(), keys.tolist(), strict=True)])
            examples.append(Example(question, weighted, found, gold))
    return examples


def by_topicality(query: Query) -> Weighted:
    """The weights to start from."""
    features = query.features
    telling = sigmoid(features["topicality"] - 1) * (1 + query.asked)
    return Weighted(query, telling * features["rare_in_articles"], telling * features["rare_in_points"])


def chances(examples: Sequence[Example], everything: bool) -> Floats:
    usable = [each.gold.any() and (everything or not each.question.held_out) for each in examples]
    sizes = Counter(each.question.group for each, used in zip(examples, usable, strict=True) if used)
    groups = [each.question.group for each in examples]
    return np.array([SHARES[group] / sizes[group] if used else 0 for group, used in zip(groups, usable, strict=True)])


def fit_terms(examples: Sequence[Example], index: Index, everything: bool) -> Weights:
    """Each output weighs terms so that one way of matching, by itself, puts the gold articles first."""
    matrices, priors = [], []
    for example in examples:
        query, found = example.weighted.query, example.found
        slot, rows, strength = profile_strength(index.tables, query.term_ids)
        among = np.isin(rows, found.rows)
        profile = np.zeros_like(found.match.whole)
        profile[np.searchsorted(found.rows, rows[among]), slot[among]] = strength[among]
        text_rarity, point_rarity = (
            query.features[name].astype(np.float32) for name in ("rare_in_articles", "rare_in_points")
        )
        matrices.append((found.match.whole * text_rarity, (0.6 * profile + 0.4 * found.match.whole) * point_rarity))
        priors.append(
            (0.3 * found.features["cited"] + 0.2 * found.features["law_cited"], 0.1 * found.features["law_cited"])
        )

    def gradient(index: int, outputs: Floats) -> Floats:
        weights = sigmoid(outputs)
        slopes = [
            (softmax(matrix @ weights[:, head] + prior) - examples[index].target) @ matrix
            for head, (matrix, prior) in enumerate(zip(matrices[index], priors[index], strict=True))
        ]
        return np.column_stack(slopes) * weights * (1 - weights)

    features = [example.weighted.query.features for example in examples]
    return fit(features, gradient, chances(examples, everything), outputs=2, hidden=12, steps=500, members=2, start=-2)


def fit_ranker(examples: Sequence[Example], features: Sequence[dict[str, Floats]], everything: bool) -> Weights:
    def gradient(index: int, outputs: Floats) -> Floats:
        example, scores = examples[index], outputs[:, 0]
        return (softmax(scores) - example.target + CALIBRATION * (sigmoid(scores) - example.gold))[:, None]

    return fit(features, gradient, chances(examples, everything), start=-6)


def recall(examples: Sequence[Example], scores: Sequence[Floats]) -> dict[str, list[float]]:
    """Recall at 5, 10, 50 and among all the candidates, by group."""
    shares = defaultdict(list)
    for example, score in zip(examples, scores, strict=True):
        question, ranked = example.question, example.gold[np.argsort(-score)]
        name = f"{question.group}, held out" if question.held_out else question.group
        shares[name].append([ranked[:depth].sum() / len(question.gold) for depth in (5, 10, 50, None)])
    return {name: np.mean(rows, axis=0).round(3).tolist() for name, rows in sorted(shares.items())}


def train(questions: Sequence[Question], index: Index, day: date, everything: bool) -> dict[str, Weights]:
    legal = [question for question in questions if question.gold]
    terms = fit_terms(examples_of(legal, index, day, by_topicality), index, everything)
    weighing = Network(terms)
    examples = examples_of(legal, index, day, lambda query: weigh(query, weighing))
    first = fit_ranker(examples, [example.found.features for example in examples], everything)
    ranking = Network(first)
    features = [
        second_features(each.found, ranking(each.found.features)[:, 0], each.weighted, index.tables)
        for each in examples
    ]
    second = fit_ranker(examples, features, everything)
    reranking = Network(second)
    for group, figures in recall(examples, [reranking(each)[:, 0] for each in features]).items():
        print(f"{group}: {figures}")
    return {"terms": terms, "first": first, "second": second}


def save(weights: dict[str, Weights]) -> None:
    Path(network.__file__).with_name(network.WEIGHTS_FILE).write_bytes(msgspec.json.encode(weights) + b"\n")


def main() -> None:
    corpus = Wonjang().corpus
    aside = set_aside(corpus)
    questions = [*headnote_questions(corpus, aside), *written_questions(corpus)]
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch, "index")
        build_index(corpus, into=folder, leave_out={decision.id for decision in aside})
        save(train(questions, Index(folder), corpus.date, everything="--all" in sys.argv))


if __name__ == "__main__":
    main()
