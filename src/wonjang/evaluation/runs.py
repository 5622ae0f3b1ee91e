"""A run and its file: a line that says how it was set up, then a line for each question as it is finished."""

import time
from collections.abc import Iterator, Sequence
from hashlib import sha256
from importlib.metadata import version
from pathlib import Path
from typing import Literal

import msgspec
from msgspec import Struct

from wonjang.agent.context import Context, Inquiry
from wonjang.agent.intake import guard_input
from wonjang.agent.models.interface import Failure, Model, Trouble
from wonjang.agent.models.prompting import prompt_versions
from wonjang.errors import InputError, ModelError
from wonjang.evaluation import attempts
from wonjang.evaluation.cases import Case, numbered_lines, read_row, resolve_gold
from wonjang.evaluation.outcomes import Outcome, observe
from wonjang.progress import Progress, now_and_then, silent
from wonjang.service.asking import Asking
from wonjang.service.office import Wonjang

# These say nothing of the model, so a string of them stops the run and is not recorded.
OUTAGES = frozenset({Trouble.UNREACHABLE, Trouble.AUTHENTICATION, Trouble.RATE_LIMIT, Trouble.REJECTED})
MOST_OUTAGES = 3
MOST_NAMED = 10


class Setup(Struct, frozen=True, kw_only=True):
    run: Literal[1]  # the format
    model: str | None
    gate: bool
    deep: bool | None
    questions: int
    set_sha256: str
    corpus: str
    sample: bool
    prompts: tuple[str, ...]
    wonjang: str

    @property
    def label(self) -> str:
        depth = {None: "", True: " · 심층 조사", False: " · 고정 흐름"}[self.deep] if self.gate else ""
        return f"{self.model or '모델 없음(원문 인용)'} · 게이트 {'켬' if self.gate else '끔'}{depth}"


class Run(Struct, frozen=True):
    setup: Setup
    outcomes: tuple[Outcome, ...]


def evaluate(
    office: Wonjang,
    cases: Sequence[Case],
    *,
    model: str | Model | None = None,
    gate: bool = True,
    deep: bool | None = None,
    path: Path | None = None,
    progress: Progress = silent,
) -> Run:
    """With `path`, each outcome is saved as it comes, and a run that was cut short goes on from where it stopped."""
    context = Asking(office).context(model)
    setup = Setup(
        run=1,
        model=context.drafter.model.name if context.drafter else None,
        gate=gate,
        deep=deep,
        questions=len(cases),
        set_sha256=sha256(msgspec.json.encode(cases)).hexdigest(),
        corpus=context.corpus.version,
        sample=context.corpus.sample,
        prompts=prompt_versions(),
        wonjang=version("wonjang"),
    )
    cases = _prepared(cases, context, progress)
    outcomes = list(_saved(path, setup)) if path else []
    if outcomes:
        progress(f"{path}에 저장된 {len(outcomes)}문항은 다시 묻지 않습니다.")
    count = now_and_then(progress)
    for outcome in _short_of_an_outage(_outcome(case, setup, context) for case in cases[len(outcomes) :]):
        if path:
            with path.open("ab" if outcomes else "wb") as stream:
                stream.write(msgspec.json.Encoder().encode_lines([outcome] if outcomes else [setup, outcome]))
        outcomes.append(outcome)
        count(f"{len(outcomes)}/{len(cases)}문항 처리")
    return Run(setup, tuple(outcomes))


def read_run(path: str | Path) -> Run:
    """A finished run only: half of one must not get past a comparison."""
    path = Path(path)
    run = _read(path, list(numbered_lines(path)))
    if not 0 < len(run.outcomes) == run.setup.questions:
        raise InputError(
            f"{path}: {run.setup.questions}문항 중 {len(run.outcomes)}문항만 있습니다. 같은 eval 명령을 다시 실행하면 이어서 합니다."
        )
    return run


def _read(path: Path, lines: Sequence[tuple[int, str]]) -> Run:
    try:
        setup = read_row(path, *lines[0], Setup)
    except (IndexError, InputError) as error:
        raise InputError(f"{path}: wonjang eval --output으로 저장한 파일이 아닙니다.") from error
    return Run(setup, tuple(read_row(path, *line, Outcome) for line in lines[1:]))


def _saved(path: Path, setup: Setup) -> tuple[Outcome, ...]:
    if not path.parent.is_dir():
        raise InputError(f"{path.parent}: 저장할 폴더가 없습니다.")
    if not (data := path.read_bytes() if path.exists() else b""):
        return ()
    whole = data[: data.rfind(b"\n") + 1]  # a kill can leave half a line
    run = _read(path, list(enumerate(whole.decode(errors="replace").split("\n")[:-1], start=1)))
    if run.setup != setup:
        raise InputError(
            f"{path}: 모델, 문항, 설정 또는 자료가 다른 실행이 들어 있어 덮어쓰지 않습니다. 다른 이름을 주세요."
        )
    with path.open("r+b") as stream:
        stream.truncate(len(whole))
    return run.outcomes


def _prepared(cases: Sequence[Case], context: Context, progress: Progress) -> list[Case]:
    """Whatever is wrong with the set is said before any model is paid for."""
    prepared, missing = [], []
    for case in cases:
        try:
            guard_input(Inquiry(str(case.id), case.question, case.day), context.corpus.names)
            resolved, absent = resolve_gold(case, context.checker_with([]))
        except InputError as error:
            raise InputError(f"문항 {case.id}: {error}") from error
        prepared.append(resolved)
        missing += [f"{case.id}({ref})" for ref in absent]
    if missing:
        progress(
            f"주의: 정답 근거 {len(missing)}건은 기준일의 보유 자료에 없어 놓친 것으로 셉니다: {', '.join(missing[:MOST_NAMED])}"
        )
    return prepared


def _outcome(case: Case, setup: Setup, context: Context) -> Outcome:
    inquiry = Inquiry(str(case.id), case.question, case.day, deep=setup.deep)
    started = time.perf_counter()
    # With no model, code does the reading and the quoting, so the gate has nobody to hold back.
    line = None if setup.gate else context.drafter
    attempt = attempts.ungated(inquiry, context, line) if line else attempts.gated(inquiry, context)
    return observe(case, attempt, time.perf_counter() - started, context)


def _short_of_an_outage(outcomes: Iterator[Outcome]) -> Iterator[Outcome]:
    """A failure counts against the model only once a later call shows that its server is there."""
    waiting: list[Outcome] = []
    failures, reached = 0, False
    for outcome in outcomes:
        waiting.append(outcome)
        if outcome.trouble in OUTAGES:
            failures += 1
        elif outcome.tokens or not failures:
            yield from waiting
            waiting, failures, reached = [], 0, reached or bool(outcome.tokens)
        if failures == MOST_OUTAGES:
            break
    if failures == MOST_OUTAGES or (failures and not reached):
        raise ModelError(f"{Failure(Trouble(waiting[0].trouble)).message} 평가를 멈췄습니다.")
    yield from waiting
