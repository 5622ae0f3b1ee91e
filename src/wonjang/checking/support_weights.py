"""Loads what training/support_*.py learnt."""

from functools import cache
from pathlib import Path

import msgspec

from wonjang.grounding.score import Logistic
from wonjang.grounding.words import Usage, Vocabulary

FOLDER = Path(__file__).with_name("support_data")


@cache
def load_vocabulary() -> Vocabulary:
    usage = {word: Usage(int(rarity) / 99, int(fidelity) / 99) for word, rarity, fidelity in _rows("vocabulary.tsv")}
    return Vocabulary(usage, ((first, second) for first, second in _rows("contrasts.tsv")))


@cache
def load_score(name: str) -> Logistic:
    return msgspec.json.decode((FOLDER / f"{name}.json").read_bytes(), type=Logistic)


def _rows(name: str) -> list[list[str]]:
    return [line.split("\t") for line in (FOLDER / name).read_text(encoding="utf-8").splitlines()]
