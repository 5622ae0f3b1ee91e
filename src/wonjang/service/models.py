"""From settings to the models that draft, judge and arbitrate."""

from collections.abc import Sequence
from functools import cache
from typing import TYPE_CHECKING

from wonjang.agent.consulting import Line
from wonjang.agent.models.choice import choose_model
from wonjang.agent.models.interface import Model
from wonjang.agent.opinions import ModelJudge
from wonjang.grounding.judge import Judge
from wonjang.settings import NO_MODEL, Settings

if TYPE_CHECKING:
    from wonjang.checking.checker import Checker
    from wonjang.service.office import Wonjang


def drafter_line(settings: Settings, model: str | Model | None = None) -> Line | None:
    chosen = settings.model if model is None else model
    if not _provider(settings.model):
        return _line(chosen, settings, settings.model_url, settings.model_key)
    return _line(chosen, settings)


def judge_line(settings: Settings) -> Line | None:
    return _line(settings.judge, settings, settings.judge_url, settings.judge_key)


def arbiter_line(settings: Settings) -> Line | None:
    return _line(settings.arbiter, settings, settings.arbiter_url, settings.arbiter_key)


def judges_for_documents(settings: Settings) -> list[Judge]:
    line = judge_line(settings)
    return [*_local_judges(settings), *([ModelJudge(line)] if line else [])]


def checker_with(office: "Wonjang", judges: Sequence[Judge]) -> "Checker":
    """An answer brings its own model judge, which knows the matter's parties and keeps minutes."""
    if not judges and not office.settings.judge:
        return office.checker
    from wonjang.checking.checker import Checker

    return Checker(office.corpus, lambda: office.searcher, [*_local_judges(office.settings), *judges])


def _line(model: str | Model | None, settings: Settings, url: str | None = None, key: str | None = None) -> Line | None:
    if model is None or model == NO_MODEL:
        return None
    if isinstance(model, str):
        # The address and key of the `model` setting belong to its provider, and must not go to another.
        if url is None and _provider(model) == _provider(settings.model):
            url, key = settings.model_url, key or settings.model_key
        model = choose_model(model, url, key)
    return Line(model, settings.model_timeout, settings.mask)


def _provider(name: str | None) -> str | None:
    return None if name in (None, NO_MODEL) else str(name).strip().partition(":")[0]


def _local_judges(settings: Settings) -> list[Judge]:
    return [_entailment_judge(settings.entailment)] if settings.entailment else []


@cache
def _entailment_judge(name: str) -> Judge:
    from wonjang.checking.entailment import EntailmentJudge

    return EntailmentJudge(name)
