"""`wonjang log`: reads, proves and exports the decision log."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from wonjang.cli.options import AsJson, open_wonjang
from wonjang.cli.terminal import say, say_json, warn
from wonjang.law.dates import KOREA

if TYPE_CHECKING:
    from wonjang.substrate.records import Record

KINDS = {
    "decided": "결정",
    "approved": "승인",
    "declined": "반려",
    "applied": "적용",
    "failed": "적용 실패",
    "superseded": "대체",
    "erased": "글 삭제",
    "policy_changed": "정책 변경",
    "token_created": "토큰 발급",
    "token_revoked": "토큰 폐기",
}
DIFFERENCES = {"change": "내용", "evidence": "근거", "signals": "검증 결과", "confidence": "신뢰도", "route": "경로"}

app = typer.Typer()
log = typer.Typer(no_args_is_help=True, help="결정 기록을 조회하고, 온전한지 검증합니다.")
app.add_typer(log, name="log")

MaybeId = Annotated[str | None, typer.Argument(metavar="[ID]", help="결정 번호")]


@log.command()
def show(
    decision_id: MaybeId = None,
    limit: Annotated[int, typer.Option("-n", "--limit", help="최근 몇 건을 볼지 정합니다.")] = 20,
    as_json: AsJson = False,
) -> None:
    """최근 기록이나 한 결정의 기록을 보여 줍니다."""
    office = open_wonjang()
    records = office.desk.log.show(office.person, decision_id, limit=limit)
    if as_json:
        say_json({"records": records})
        return
    for record in records:
        _print_record(record, in_full=decision_id is not None or record.decision_id is None)
    if not records:
        say("아직 기록이 없습니다.")


@log.command()
def verify(
    export: Annotated[Path | None, typer.Argument(metavar="[FILE]", help="log export로 내보낸 파일")] = None,
    checkpoint: Annotated[
        list[Path] | None, typer.Option(metavar="FILE", help="따로 보관해 둔 체크포인트와도 대조합니다.")
    ] = None,
    public_key: Annotated[str | None, typer.Option(metavar="HEX", help="파일을 내보낸 사무실의 공개 키")] = None,
    as_json: AsJson = False,
) -> None:
    """기록이 온전하면 0, 아니면 1로 끝납니다."""
    from wonjang.service.desk_log import verify_log

    found = verify_log(open_wonjang(), export, checkpoint or (), public_key)
    if as_json:
        say_json(found)
    else:
        say(f"기록 {found.records:,}건이 온전합니다." if found.whole else f"검증 실패: {found.problem}")
        for warning in found.warnings:
            say(f"주의: {warning}")
    raise typer.Exit(0 if found.whole else 1)


@log.command()
def export(
    file: Annotated[Path | None, typer.Argument(metavar="[FILE]", help="새로 만들 파일. 없으면 표준 출력")] = None,
) -> None:
    """서명과 함께 모든 기록을 JSON Lines로 내보냅니다. 질문과 답변의 글은 들어 있지 않습니다."""
    from wonjang.service.desk_log import save_export

    office = open_wonjang()
    if file and str(file) != "-":
        warn(f"기록 {save_export(office, file):,}건을 {file}에 내보냈습니다.")
        return
    for line in office.desk.log.export(office.person):
        print(line)  # as it is, since every byte is hashed


@log.command()
def checkpoint() -> None:
    """기록의 현재 끝에 서명해 한 줄로 출력합니다. 다른 곳에 보관하면 나중에 잘린 기록을 드러낼 수 있습니다."""
    office = open_wonjang()
    say_json(office.desk.log.checkpoint(office.person))


@log.command()
def replay(
    decision_id: Annotated[str, typer.Argument(metavar="ID", help="결정 번호")],
    as_json: AsJson = False,
) -> None:
    """기록된 초안으로 모델을 뺀 모든 단계를 다시 실행합니다. 결과가 같으면 0, 다르면 1로 끝납니다."""
    office = open_wonjang()
    found = office.desk.log.replay(office.person, decision_id)
    if as_json:
        say_json(found)
    else:
        names = ", ".join(DIFFERENCES[name] for name in found.differences)
        say("다시 실행한 결과가 기록과 같습니다." if found.same else f"기록과 다릅니다: {names}")
        if found.corpus_then != found.corpus_now:
            say(f"그 사이 법령 자료가 바뀌었습니다({found.corpus_then} → {found.corpus_now}).")
        if found.software_then != found.software_now:
            say(f"그 사이 wonjang의 버전이 바뀌었습니다({found.software_then} → {found.software_now}).")
    raise typer.Exit(0 if found.same else 1)


@log.command()
def erase(
    decision_id: MaybeId = None,
    matter: Annotated[str | None, typer.Option(metavar="NAME", help="이 사건의 글을 모두 지웁니다.")] = None,
    as_json: AsJson = False,
) -> None:
    """질문, 답변, 검토 의견의 글을 되돌릴 수 없게 지웁니다. 기록과 그 검증은 그대로 남습니다."""
    office = open_wonjang()
    erased = office.desk.log.erase(office.person, decision_id, matter=matter)
    if as_json:
        say_json({"erased": erased})
    else:
        say(f"결정 {len(erased)}건의 글을 지웠습니다: {', '.join(erased)}")


def _print_record(record: "Record", in_full: bool) -> None:
    from msgspec import json, to_builtins

    when = f"{record.at.astimezone(KOREA):%Y-%m-%d %H:%M:%S}"
    say(f"{record.seq:>6}  {when}  {record.decision_id or '-':20}  {KINDS[record.event.kind]}  {record.actor}")
    for name, value in to_builtins(record.event).items() if in_full else ():
        if name != "kind":
            say(f"{'':8}{name}: {value if isinstance(value, str) else json.encode(value).decode()}")
