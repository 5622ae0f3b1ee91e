"""`wonjang review`: reads, approves, declines and edits what is held."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from wonjang.cli.answers import ROUTES
from wonjang.cli.inputs import read_text
from wonjang.cli.options import AsJson, open_wonjang
from wonjang.cli.terminal import say, say_json, warn
from wonjang.law.dates import KOREA

if TYPE_CHECKING:
    from wonjang.substrate.decisions import Decision

QUESTION_SHOWN = 40

app = typer.Typer()
review = typer.Typer(help="검토를 기다리는 제안을 읽고 승인, 반려하거나 고칩니다.")
app.add_typer(review, name="review")

Id = Annotated[str, typer.Argument(metavar="ID", help="결정 번호")]
Hash = Annotated[str, typer.Argument(metavar="HASH", help="읽은 제안의 해시. review show가 알려 줍니다.")]
Note = Annotated[str, typer.Option(metavar="TEXT", help="검토 의견")]


@review.callback(invoke_without_command=True)
def waiting(context: typer.Context, as_json: AsJson = False) -> None:
    if context.invoked_subcommand is None:
        list_decisions(as_json=as_json)


@review.command("list")
def list_decisions(
    everything: Annotated[bool, typer.Option("--all", help="이미 처리된 것도 보여 줍니다.")] = False,
    matter: Annotated[str | None, typer.Option(metavar="NAME", help="이 사건의 것만 보여 줍니다.")] = None,
    limit: Annotated[int, typer.Option("-n", "--limit", help="최근 몇 건을 볼지 정합니다.")] = 50,
    before: Annotated[str | None, typer.Option(metavar="ID", help="이 결정보다 앞선 것을 보여 줍니다.")] = None,
    as_json: AsJson = False,
) -> None:
    """검토를 기다리는 제안을 최근 것부터 보여 줍니다."""
    from wonjang.substrate.decisions import State

    office = open_wonjang()
    state = None if everything else State.HELD
    found = office.desk.decisions(office.person, state=state, matter=matter, before=before, limit=limit)
    if as_json:
        say_json({"decisions": found})
        return
    for decision in found:
        question = "(글 삭제됨)" if decision.erased else " ".join((decision.question or "").split())[:QUESTION_SHOWN]
        say(f"{decision.id}  {_summary(decision)}  {decision.owner}  {question}")
    if len(found) == limit:
        say(f"더 보려면 --before {found[-1].id} 를 붙이세요.")
    say("읽기: wonjang review show ID" if found else "해당하는 제안이 없습니다.")


@review.command()
def show(
    decision_id: Id,
    text_only: Annotated[bool, typer.Option("--text", help="고칠 수 있게 본문만 출력합니다.")] = False,
    as_json: AsJson = False,
) -> None:
    """제안의 본문, 근거, 신뢰도의 구성과 해시를 보여 줍니다."""
    from wonjang.errors import RefusedError

    office = open_wonjang()
    decision = office.desk.get(office.person, decision_id)
    if not text_only:
        _print(decision, as_json)
    elif decision.text is None:
        raise RefusedError(_why_no_text(decision))
    else:
        say(decision.text)


@review.command()
def approve(decision_id: Id, hash: Hash, note: Note = "", as_json: AsJson = False) -> None:
    """읽은 그대로의 제안을 승인하고 적용합니다. 규칙에 걸려 적용하지 못하면 1로 끝납니다."""
    from wonjang.substrate.decisions import State

    office = open_wonjang()
    decision = office.desk.approve(office.person, decision_id, hash, note)
    _report(decision, as_json)
    raise typer.Exit(0 if decision.state is State.APPLIED else 1)


@review.command()
def decline(decision_id: Id, hash: Hash, note: Note = "", as_json: AsJson = False) -> None:
    """제안을 반려합니다."""
    office = open_wonjang()
    _report(office.desk.decline(office.person, decision_id, hash, note), as_json)


@review.command()
def edit(
    decision_id: Id,
    hash: Hash,
    file: Annotated[Path, typer.Argument(metavar="FILE", help="고친 본문이 든 텍스트 파일. -는 표준 입력입니다.")],
    as_json: AsJson = False,
) -> None:
    """고친 글을 새 제안으로 다시 검증합니다. 검증을 통과하지 못하면 원래 제안이 그대로 남고 1로 끝납니다."""
    from wonjang.substrate.decisions import State

    office = open_wonjang()
    text = read_text(file)
    decision = office.desk.edit(office.person, decision_id, hash, text)
    _print(decision, as_json)
    if decision.state is State.REJECTED:
        warn(f"고친 글이 검증을 통과하지 못해 원래 결정({decision_id})을 그대로 두었습니다.")
        raise typer.Exit(1)


def _report(decision: "Decision", as_json: bool) -> None:
    if as_json:
        say_json(decision)
    else:
        say(" ".join([f"{decision.id}: {decision.label}", *(f"({note})" for note in decision.notes)]))


def _summary(decision: "Decision") -> str:
    when = f"{decision.created.astimezone(KOREA):%Y-%m-%d %H:%M}"
    return f"{when}  {decision.label}  {ROUTES[decision.route]}  신뢰도 {decision.confidence:.2f}"


def _print(decision: "Decision", as_json: bool) -> None:
    from wonjang.substrate.decisions import State

    if as_json:
        say_json(decision)
        return
    say(f"{decision.id}  {_summary(decision)}")
    arbiter = decision.proposal.signals.arbiter if decision.proposal else None
    facts = {
        "요청자": decision.owner,
        "사건": decision.matter,
        "질문": decision.question,
        "고친 사람": ", ".join(decision.editors),
        "검토자": decision.reviewer,
        "정정 대상": decision.corrects,
        "대체한 결정": decision.superseded_by,
        "의견": " / ".join(decision.notes),
        "제안 이유": decision.proposal and decision.proposal.rationale,
        "교차 검토 의견": arbiter and arbiter.reason,
    }
    for name, value in facts.items():
        if value:
            # On one line, so that a question cannot pose as the lines around it.
            say(f"{name}: {' '.join(value.split())}")
    say(f"\n{_why_no_text(decision) if decision.text is None else decision.text}\n")
    for evidence in decision.proposal.evidence if decision.proposal else ():
        say(f"근거 {evidence.id}: {evidence.ref} {evidence.version}".rstrip())
    if decision.assessment:
        for part in decision.assessment.confidence.parts:
            say(f"신뢰도 ×{part.factor:.2f}: {part.detail}")
        for reason in decision.assessment.reasons:
            say(f"경로를 정한 이유: {' '.join(reason.split())}")
    if decision.state is State.HELD and decision.proposal:
        say(f"\n승인: wonjang review approve {decision.id} {decision.hash[:12]}  (반려는 decline, 수정은 edit)")


def _why_no_text(decision: "Decision") -> str:
    return "글이 삭제되었습니다." if decision.erased else "정책에 따라 승인되기 전의 본문은 보여 드리지 않습니다."
