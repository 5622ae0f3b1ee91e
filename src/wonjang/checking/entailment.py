"""The optional judge that runs an entailment model on this machine."""

import threading
from collections.abc import Sequence

from wonjang.checking.support_weights import load_score
from wonjang.errors import SetupError
from wonjang.grounding.judge import Opinion

DEFAULT_MODEL = "MoritzLaurer/mDeBERTa-v3-base-xnli-multilingual-nli-2mil7"
_LONGEST_PREMISE = 600  # characters; later passages are added only while they fit
_MOST_TOKENS = 512
_LABELS = ("entailment", "neutral", "contradiction")


class EntailmentJudge:
    """`name` is a model on Hugging Face or a folder. The calibration was learnt for DEFAULT_MODEL."""

    def __init__(self, name: str) -> None:
        try:
            from transformers import AutoModelForSequenceClassification, AutoTokenizer
        except ImportError as error:
            raise SetupError("함의 모델을 쓰려면 `pip install 'wonjang[entailment]'`로 설치하십시오.") from error
        try:
            self._tokenizer = AutoTokenizer.from_pretrained(name)
            self._model = AutoModelForSequenceClassification.from_pretrained(name, dtype="float32").requires_grad_(
                False
            )
        except (OSError, ValueError) as error:
            raise SetupError(f"함의 모델을 불러오지 못했습니다({name}): {str(error).splitlines()[0]}") from error
        self._labels = {label.lower(): index for index, label in self._model.config.id2label.items()}
        if not self._labels.keys() >= set(_LABELS):
            raise SetupError(f"함의 모델이 아닙니다({name}). {', '.join(_LABELS)}을 가려 내는 모델이어야 합니다.")
        self.name, self._lock = name, threading.Lock()

    def weigh(self, statement: str, passages: Sequence[str]) -> Opinion:
        signals = self.signals(statement, passages)
        return Opinion(load_score("entailment").probability(signals), passages[0]) if signals else Opinion(0.5)

    def signals(self, statement: str, passages: Sequence[str]) -> dict[str, float]:
        """How far entailment leads each other label. Empty if the model could not read all of the closest passage."""
        premise = passages[0]
        for passage in passages[1:]:
            premise += f" {passage}" if len(premise) + len(passage) < _LONGEST_PREMISE else ""
        with self._lock:
            pair = self._tokenizer(premise, statement, return_tensors="pt", verbose=False)
            if pair["input_ids"].shape[1] > _MOST_TOKENS:
                return {}
            logits = self._model(**pair).logits[0].tolist()
        return {label: logits[self._labels["entailment"]] - logits[self._labels[label]] for label in _LABELS[1:]}
