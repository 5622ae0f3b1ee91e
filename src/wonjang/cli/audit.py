"""`wonjang audit`."""

from pathlib import Path
from typing import Annotated

import typer

from wonjang.auditing.audit import Audit, audit
from wonjang.auditing.calls import Role
from wonjang.checking.report import Verdict
from wonjang.cli.inputs import read_text
from wonjang.cli.options import AsJson
from wonjang.cli.terminal import say, say_json

app = typer.Typer()

_OUTCOMES = {Verdict.PASS: ("문제 없음", 0), Verdict.FAIL: ("문제 있음", 1), Verdict.REVIEW: ("확인 필요", 3)}
_ROLES = {Role.SEARCH: "검색", Role.READ: "읽기", Role.ANSWER: "답변", Role.OTHER: "기타", Role.UNKNOWN: "알 수 없음"}


@app.command("audit")
def audit_trace(
    trace: Annotated[Path, typer.Argument(help="OpenAI 또는 Anthropic 형식의 대화 기록입니다. -는 표준 입력입니다.")],
    search_tool: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="결과 목록을 돌려주는 도구입니다.")
    ] = None,
    read_tool: Annotated[list[str] | None, typer.Option(metavar="NAME", help="본문을 돌려주는 도구입니다.")] = None,
    other_tool: Annotated[list[str] | None, typer.Option(metavar="NAME", help="자료와 무관한 도구입니다.")] = None,
    as_json: AsJson = False,
) -> None:
    """에이전트의 대화 기록에서 읽지 않고 한 답변과 읽지 않은 자료의 인용을 찾습니다."""
    declared = ((Role.SEARCH, search_tool), (Role.READ, read_tool), (Role.OTHER, other_tool))
    result = audit(read_text(trace), {name: role for role, names in declared for name in names or ()})
    if as_json:
        say_json(result)
    else:
        _show(result)
    raise typer.Exit(_OUTCOMES[result.verdict][1])


def _show(result: Audit) -> None:
    say(f"{_OUTCOMES[result.verdict][0]}: 답변 {result.answers}건, 인용 {result.citations}건")
    for finding in result.findings:
        place = f"대화 {finding.conversation}" + (f", 답변 {finding.answer}" if finding.answer else "")
        say(f"  [{place}] {finding.cited + ': ' if finding.cited else ''}{finding.message}")
    if result.tools:
        say("도구: " + ", ".join(f"{tool}({_ROLES[role]})" for tool, role in result.tools.items()))
    if Role.UNKNOWN in result.tools.values():
        say("역할을 알 수 없는 도구는 --search-tool, --read-tool, --other-tool로 지정하세요.")
