"""Learns the support score and the two scores that tell a source about something else.

Run with WONJANG_HOME set: python -m training.support_score
With --entailment it calibrates the entailment judge instead, which needs the extra and a support score.
"""

import argparse
import random
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from zlib import crc32

import msgspec
import numpy as np
from msgspec import Struct
from scipy.optimize import minimize
from scipy.special import expit

from training.support_examples import PARAPHRASED_ON, SOUND, Example, altered, court_sentences, misplaced, paraphrases
from wonjang.checking.support_elsewhere import WEAK_FIT, Elsewhere
from wonjang.checking.support_grounds import GroundsReader
from wonjang.checking.support_weights import FOLDER, load_score, load_vocabulary
from wonjang.corpus.search.searcher import Searcher
from wonjang.corpus.store import Corpus
from wonjang.grounding.score import Logistic, log_odds_of
from wonjang.grounding.straying import strayed
from wonjang.grounding.weighing import LONGEST_RESTATEMENT, Weigher, Weighing
from wonjang.settings import load_settings

FOLDS = 5
COURT_SENTENCES = 1200
ENTAILMENT_PAIRS = 400
LEAK = 0.03  # of faulty paraphrases, that the support score may pass
JUDGE_MARGIN = 0.75  # in log odds, held back from the entailment judge so that it adds little to the leak
FALSE_ALARM = 0.009  # of sound paraphrases and courts' sentences, that may be called off point
MISSED_SUSPECTS = 0.15  # of sources about something else, for which search is not asked

# Each signal may only count the way its meaning says, so that the manner of a sentence cannot stand in for its truth.
SPEAKS_FOR = {
    *("fit", "fit_conclusion", "fit_asserted", "rarest_shared", "shared", "copied", "title_used"),
    *("passage_used", "ruling_used", "same_outcome", "denies_too", "concedes_too", "turned_both", "keeps_exception"),
    *("figure_confirmed", "neutral", "contradiction"),
}
EITHER_WAY = {"decision", "passage_length"}


class Row(Struct, frozen=True):
    """`written` marks the paraphrases, on which thresholds are set. A row that is not `open` never reaches the score."""

    signals: Mapping[str, float]
    sound: bool
    group: str
    weight: float = 1.0
    written: bool = True
    open: bool = True
    offset: float = 0.0


def fit(rows: Sequence[Row]) -> Logistic:
    """The probability of being sound, by logistic regression with the sign of each weight fixed."""
    rows = [row for row in rows if row.open]
    names = sorted(rows[0].signals)
    table = np.array([[*(row.signals[name] for name in names), 1.0] for row in rows])
    sound, weight, offset = (
        np.array([getattr(row, field) for row in rows], float) for field in ("sound", "weight", "offset")
    )

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        odds, shrunk = table @ weights + offset, np.append(weights[:-1], 0) * 0.7
        cost = weight @ (np.logaddexp(0, odds) - sound * odds) + shrunk @ weights / 2
        return cost, table.T @ (weight * (expit(odds) - sound)) + shrunk

    bounds = [(None, None) if name in EITHER_WAY else (0, None) if name in SPEAKS_FOR else (None, 0) for name in names]
    *weights, bias = (
        minimize(loss, np.zeros(len(names) + 1), jac=True, bounds=[*bounds, (None, None)]).x.round(3).tolist()
    )
    return Logistic({name: each for name, each in zip(names, weights, strict=True) if each}, bias, 0.5)


def held_out(rows: Sequence[Row]) -> tuple[np.ndarray, np.ndarray]:
    """The scores of the sound and of the faulty paraphrases, each from a fit that never saw its source."""
    fold = {row.group: crc32(row.group.encode()) % FOLDS for row in rows}
    models = [fit([row for row in rows if fold[row.group] != each]) for each in range(FOLDS)]
    written = [row for row in rows if row.written]
    scores = np.array([models[fold[row.group]].probability(row.signals) if row.open else np.nan for row in written])
    sound = np.array([row.sound for row in written])
    return scores[sound], scores[~sound]


def negated(model: Logistic, enough: float) -> Logistic:
    return Logistic({name: -weight for name, weight in model.weights.items()}, -model.bias, round(enough, 3))


def save(name: str, model: Logistic) -> None:
    (FOLDER / f"{name}.json").write_bytes(msgspec.json.format(msgspec.json.encode(model)) + b"\n")


class Trainer:
    def __init__(self, corpus: Corpus) -> None:
        self.corpus, self.grounds = corpus, GroundsReader(corpus)
        self.weigher = Weigher(load_vocabulary(), Logistic({}, 0, 0))
        self.elsewhere = Elsewhere(corpus, self.grounds, self.weigher, cache(lambda: Searcher(corpus)))
        self.written = list(paraphrases(corpus))

    def weighed(self, examples: Iterable[Example | None]) -> Iterator[tuple[Example, Weighing]]:
        for example in filter(None, examples):
            if (grounds := self.grounds.of(example.source, PARAPHRASED_ON)).cited:
                yield example, self.weigher.weigh(self.weigher.align(example.statement, grounds))

    def support_rows(self, courts: Sequence[Example]) -> list[Row]:
        chance = random.Random(0)
        # A court also cites what merely bears on its sentence. Those are no examples of support.
        courts = [example for example, weighing in self.weighed(courts) if weighing.fit >= WEAK_FIT]
        sound = [example for example in self.written if example.label == SOUND]
        parts = (
            (self.written, 1.0),
            (courts, 0.2),
            ([fault for example in (*sound, *courts) for fault in altered(example, chance)], 0.2),
            ([misplaced(self.corpus, example, chance) for example in sound], 0.3),
        )
        return [
            Row(
                weighing.signals,
                example.label == SOUND,
                example.group,
                weight,
                examples is self.written,
                weighing.supported,
            )
            for examples, weight in parts
            for example, weighing in self.weighed(examples)
            if weighing.signals
        ]

    def learn_support(self, rows: Sequence[Row]) -> None:
        sound, faulty = map(np.nan_to_num, held_out(rows))
        enough = round(float(np.quantile(faulty, 1 - LEAK)), 3)
        save("support", msgspec.structs.replace(fit(rows), enough=enough))
        print(f"support from {enough}: clear {np.mean(sound >= enough):.3f}, leak {np.mean(faulty >= enough):.3f}")

    def off_point_rows(self, courts: Sequence[Example]) -> tuple[list[Row], list[Row]]:
        """As they are before search is asked, and after. Courts show how loosely a sound citation can fit."""
        chance = random.Random(0)
        sound = [example for example in self.written if example.label == SOUND]
        strays = [example for example in self.written if example.label == "off_point"]
        strays += filter(None, (misplaced(self.corpus, example, chance) for example in sound[::3]))
        before, after = [], []
        for examples, weight in ((sound, 1.0), (courts, 0.4), (strays, 1.0)):
            for example, own in self.weighed(examples):
                weak = own.fit < WEAK_FIT and len(example.statement) <= LONGEST_RESTATEMENT
                rivals = (
                    self.elsewhere.rivals(example.statement, example.source, PARAPHRASED_ON, search=True)
                    if weak
                    else []
                )
                row = Row(
                    strayed(own.alignment, None), example.label == SOUND, example.group, weight, open=bool(rivals)
                )
                before.append(row)
                after.append(
                    msgspec.structs.replace(row, signals=strayed(own.alignment, rivals[0][1])) if rivals else row
                )
        return before, after

    def learn_off_point(self, before: Sequence[Row], after: Sequence[Row]) -> None:
        save("suspect", negated(fit(before), float(np.nanquantile(1 - held_out(before)[1], MISSED_SUSPECTS))))
        sound, strays = (np.nan_to_num(1 - scores) for scores in held_out(after))
        enough = float(np.quantile(sound, 1 - FALSE_ALARM))
        save("off_point", negated(fit(after), enough))
        print(
            f"off point from {enough:.3f}: catch {np.mean(strays >= enough):.3f}, false alarm {np.mean(sound >= enough):.3f}"
        )

    def learn_entailment(self) -> None:
        """What the model's opinion adds to the odds that the support score gives."""
        from wonjang.checking.entailment import DEFAULT_MODEL, EntailmentJudge

        judge, support = EntailmentJudge(DEFAULT_MODEL), load_score("support")
        asked = [
            (example, weighing)
            for example, weighing in self.weighed(self.written)
            if weighing.supported and weighing.signals and support.probability(weighing.signals) > 0.25
        ]
        rows = [
            Row(
                signals,
                example.label == SOUND,
                example.group,
                offset=log_odds_of(support.probability(weighing.signals)),
            )
            for example, weighing in random.Random(0).sample(asked, ENTAILMENT_PAIRS)
            if (signals := judge.signals(example.statement, weighing.alignment.closest))
        ]
        model = fit(rows)
        save("entailment", msgspec.structs.replace(model, bias=round(model.bias - JUDGE_MARGIN, 3)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--entailment", action="store_true")
    calibrating = parser.parse_args().entailment
    trainer = Trainer(Corpus.open(load_settings().corpus_folder))
    if calibrating:
        trainer.learn_entailment()
        return
    courts = random.Random(0).sample(list(court_sentences(trainer.corpus)), COURT_SENTENCES)
    trainer.learn_support(trainer.support_rows(courts))
    trainer.learn_off_point(*trainer.off_point_rows(courts))


if __name__ == "__main__":
    main()
