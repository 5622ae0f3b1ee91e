"""Trains the networks of search on the corpus in WONJANG_HOME, and writes their weights into the package.

python -m training.search_ranker

A quarter of the questions is held out and reported on.
"""

import copy
import random
import tempfile
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from datetime import date
from pathlib import Path

import msgspec
import numpy as np
from msgspec import Struct
from msgspec.structs import replace

from training.search_fitting import fit
from training.search_questions import Question, headnote_questions, keyword_questions, set_aside, written_questions
from wonjang.corpus.schema import article_key
from wonjang.corpus.search import network
from wonjang.corpus.search.building import write_index
from wonjang.corpus.search.network import Network, Weights, sigmoid, softmax
from wonjang.corpus.search.places import Places
from wonjang.corpus.search.query import Query, read_query
from wonjang.corpus.search.ragged import Flags, Floats, Ints, Ragged
from wonjang.corpus.search.ranking import RARITIES, Candidates, Index, Weighted, second_features, weigh
from wonjang.corpus.search.relevance import topic_features
from wonjang.corpus.search.votes import guide_strength, profile_strength
from wonjang.corpus.store import Corpus
from wonjang.law.refs import Numbered, StatuteRef
from wonjang.service.office import Wonjang

# How much of the training each group of questions gets.
SHARES = {"headnotes": 0.12, "keywords": 0.04, "small": 0.08, "everyday": 0.18, "stories": 0.3, "cases": 0.28}
TOPIC_SHARES = {"everyday": 3, "other": 3, "stories": 1, "cases": 1, "keywords": 1, "small": 2, "unanswerable": 2}
CALIBRATION = 0.1  # the weight of getting each article's chance right, beside getting the order right
MOST_HEADNOTES, KEYWORD_LAWS = 1200, 400
# Corpora of a few laws and few decisions or none, as an office that imports only its own rules has.
SMALL_CORPORA = (
    ("주택임대차보호법",),
    ("근로기준법", "근로자퇴직급여 보장법"),
    ("상가건물 임대차보호법", "이자제한법", "제조물 책임법"),
    ("도로교통법", "교통사고처리 특례법"),
    ("행정소송법", "행정심판법"),
    ("형법",),
    ("최저임금법",),
    ("신원보증법", "유실물법", "소액사건심판법"),
    ("민사집행법", "산업재해보상보험법", "개인정보 보호법"),
)
UNANSWERABLE_EACH = 110
_FEW_DECISIONS = 25


class Case(Struct, frozen=True):
    """`unguided` hides half of the guide's subjects."""

    question: Question
    index: Index
    unguided: bool = False


class Example(Struct, frozen=True):
    case: Case
    weighted: Weighted
    found: Candidates
    gold: Flags

    @property
    def target(self) -> Floats:
        return np.asarray(self.gold / self.gold.sum())


def cases_on(index: Index, questions: Sequence[Question]) -> Iterator[Case]:
    """The subjects and the written questions have one author, so each question is also asked with fewer of them."""
    for question in questions:
        yield Case(question, index)
        if question.group in ("stories", "everyday"):
            yield Case(question, index, unguided=True)


def small_cases(corpus: Corpus, written: Sequence[Question], scratch: Path) -> Iterator[Case]:
    chance = random.Random(0)
    for number, names in enumerate(SMALL_CORPORA):
        laws = [law for name in names if (law := corpus.law_on(name, corpus.date))]
        citing = sorted(corpus.graph.cited_by(StatuteRef(names[0], Numbered(3 + number))))[
            : _FEW_DECISIONS * (number % 2)
        ]
        write_index(scratch / str(number), corpus, laws, dict.fromkeys(citing, 0), guided=False)
        index, held = Index(scratch / str(number)), {law.id for law in laws}
        answered = [each for each in written if each.gold and each.gold[0][0] in held]
        others = [each for each in written if held.isdisjoint(law for law, _ in each.gold)]
        for question in (*answered, *keyword_questions(corpus, (laws * 30)[:30])):
            gold = tuple(place for place in question.gold if place[0] in held)
            yield Case(replace(question, gold=gold, group="small"), index)
        yield from (
            Case(Question(each.text, (), "unanswerable"), index) for each in chance.sample(others, UNANSWERABLE_EACH)
        )


def examples_of(cases: Sequence[Case], day: date, weighing: Callable[[Query], Weighted]) -> Iterator[Example]:
    places = {index: Places(index.tables.laws, index.tables.articles) for index in {case.index for case in cases}}
    chance = np.random.default_rng(0)
    for case in cases:
        index, gold = case.index, case.question.gold
        weighted = weighing(read_query(case.question.text, index.tables))
        law_rows = places[index].law_rows([law_id for law_id, _ in gold])
        _, wanted = places[index].rows(law_rows, [article_key(number) for _, number in gold])
        asked = _with_half_the_subjects(index, chance) if case.unguided else index
        if found := asked.candidates(weighted, index.points(weighted), day):
            yield Example(case, weighted, found, np.isin(found.rows, wanted))


def _with_half_the_subjects(index: Index, chance: np.random.Generator) -> Index:
    """Drawn at random: to hide just the gold's would itself give the gold away."""
    guide, blind = index.tables.guide, copy.copy(index)
    hidden = guide.is_subject & (chance.random(len(guide.weight)) < 0.5)
    entry, _ = guide.articles.spread(np.arange(len(guide.weight)))
    listed = Ragged.grouping(entry[~hidden[entry]], guide.articles.values[~hidden[entry]], len(guide.weight))
    blind.tables = replace(
        index.tables, guide=replace(guide, articles=listed, weight=np.where(hidden, np.inf, guide.weight))
    )
    return blind


def by_topicality(query: Query) -> Weighted:
    """The weights to start from."""
    features = query.features
    telling = sigmoid(features["topicality"] - 1) * (1 + query.asked)
    return Weighted(query, *(telling * features[name] for name in RARITIES))


def chances(examples: Sequence[Example]) -> Floats:
    groups = [
        each.case.question.group if each.gold.any() and not each.case.question.held_out else "" for each in examples
    ]
    sizes = Counter(groups)
    return np.array([SHARES.get(group, 0) / sizes[group] for group in groups])


def fit_terms(examples: Sequence[Example]) -> Weights:
    """Each output weighs terms so that one way of matching, by itself, puts the gold articles first."""
    matrices, priors = [], []
    for example in examples:
        query, found = example.weighted.query, example.found
        profile, guide = (
            _matrix(found, *strength(example.case.index.tables, query.term_ids))
            for strength in (profile_strength, guide_strength)
        )
        fields = found.match.whole, 0.6 * profile + 0.4 * found.match.whole, guide
        matrices.append(
            [field * query.features[name].astype(np.float32) for field, name in zip(fields, RARITIES, strict=True)]
        )
        cited, law_cited = found.features["cited"], found.features["law_cited"]
        priors.append((0.3 * cited + 0.2 * law_cited, 0.1 * law_cited, 0.2 * cited))

    def gradient(index: int, outputs: Floats) -> Floats:
        weights = sigmoid(outputs)
        slopes = [
            (softmax(matrix @ weights[:, head] + prior) - examples[index].target) @ matrix
            for head, (matrix, prior) in enumerate(zip(matrices[index], priors[index], strict=True))
        ]
        return np.asarray(np.column_stack(slopes) * weights * (1 - weights))

    features = [example.weighted.query.features for example in examples]
    return fit(features, gradient, chances(examples), outputs=len(RARITIES), hidden=12, steps=600, members=2, start=-2)


def _matrix(found: Candidates, slot: Ints, rows: Ints, strength: Floats) -> Floats:
    among, matrix = np.isin(rows, found.rows), np.zeros_like(found.match.whole)
    matrix[np.searchsorted(found.rows, rows[among]), slot[among]] = strength[among]
    return matrix


def fit_ranker(examples: Sequence[Example], features: Sequence[dict[str, Floats]]) -> Weights:
    def gradient(index: int, outputs: Floats) -> Floats:
        example, scores = examples[index], outputs[:, 0]
        return (softmax(scores) - example.target + CALIBRATION * (sigmoid(scores) - example.gold))[:, None]

    return fit(features, gradient, chances(examples), steps=1500, decay=0.015, members=4, start=-6)


def fit_topic(examples: Sequence[Example], features: Sequence[dict[str, Floats]]) -> Weights:
    """Whether the corpus has an answer. Short questions are the hard ones to tell, and get the most weight."""
    questions = [each.case.question for each in examples]
    kinds = ["" if each.held_out else each.group for each in questions]
    sizes = Counter(kinds)

    def gradient(index: int, outputs: Floats) -> Floats:
        return sigmoid(outputs) - bool(questions[index].gold)

    weights = np.array([TOPIC_SHARES.get(kind, 0) / sizes[kind] for kind in kinds])
    return fit(features, gradient, weights, hidden=10, steps=3000, decay=0.002)


def report(examples: Sequence[Example], scores: Sequence[Floats], topical: Sequence[float]) -> None:
    """By group: recall at 1, 5, 10, 50 and among all the candidates, then the share that is taken to be on topic."""
    figures = defaultdict(list)
    for example, score, chance in zip(examples, scores, topical, strict=True):
        question, ranked = example.case.question, example.gold[np.argsort(-score)]
        name = question.group + ", unguided" * example.case.unguided + ", held out" * question.held_out
        recalls = [ranked[:depth].sum() / max(1, len(question.gold)) for depth in (1, 5, 10, 50, None)]
        figures[name].append([*recalls, chance > 0.5])
    for name, rows in sorted(figures.items()):
        print(f"{name:32}{len(rows):5} {np.mean(rows, axis=0).round(3)}")


def fit_rankers(examples: Sequence[Example]) -> dict[str, Weights]:
    first = fit_ranker(examples, [example.found.features for example in examples])
    ranking = Network(first)
    features = [
        second_features(each.found, ranking(each.found.features)[:, 0], each.weighted, each.case.index.tables)
        for each in examples
    ]
    second = fit_ranker(examples, features)
    scores = [each[:, 0] for each in map(Network(second), features)]
    about = [
        topic_features(each.weighted, each.found.features, score, each.case.index.tables)
        for each, score in zip(examples, scores, strict=True)
    ]
    topic = fit_topic(examples, about)
    report(examples, scores, [float(sigmoid(each[0, 0])) for each in map(Network(topic), about)])
    return {"first": first, "second": second, "topic": topic}


def cases_of(corpus: Corpus, index: Index, scratch: Path) -> list[Case]:
    """`index` must lack the decisions that are set aside."""
    chance, written, tables = random.Random(0), list(written_questions(corpus)), index.tables
    headnotes = list(headnote_questions(corpus, set_aside(corpus)))
    drawn = chance.choices(tables.laws.ids.tolist(), (1 + tables.standing.law_cited) ** 0.4, k=KEYWORD_LAWS)
    keywords = keyword_questions(corpus, [law for law_id in drawn if (law := corpus.law(law_id))])
    made = [*chance.sample(headnotes, min(MOST_HEADNOTES, len(headnotes))), *keywords]
    return [*cases_on(index, [*written, *made]), *small_cases(corpus, written, scratch)]


def save(weights: dict[str, Weights]) -> None:
    Path(network.__file__).with_name(network.WEIGHTS_FILE).write_bytes(msgspec.json.encode(weights) + b"\n")


def main() -> None:
    corpus = Wonjang().corpus
    aside = {decision.id for decision in set_aside(corpus)}
    known = {key: digest for key, digest in corpus.decision_digests().items() if key not in aside}
    with tempfile.TemporaryDirectory() as scratch:
        write_index(Path(scratch, "index"), corpus, list(corpus.laws()), known)
        cases = cases_of(corpus, Index(Path(scratch, "index")), Path(scratch))
        terms = fit_terms(list(examples_of([case for case in cases if not case.unguided], corpus.date, by_topicality)))
        weighing = Network(terms)
        examples = list(examples_of(cases, corpus.date, lambda query: weigh(query, weighing)))
        save({"terms": terms} | fit_rankers(examples))


if __name__ == "__main__":
    main()
