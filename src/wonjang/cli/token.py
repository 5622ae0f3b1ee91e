"""`wonjang token`: who may use the servers, and as what."""

from typing import Annotated

import typer

from wonjang.cli.options import AsJson, open_wonjang
from wonjang.cli.terminal import say, say_json, warn
from wonjang.law.dates import KOREA

app = typer.Typer()
token = typer.Typer(no_args_is_help=True, help="접근 토큰을 발급하고 폐기합니다.")
app.add_typer(token, name="token")


@token.command()
def create(
    name: Annotated[str, typer.Argument(help="토큰을 쓸 사람의 이름")],
    role: Annotated[
        list[str] | None, typer.Option(help="asker(기본값), reviewer, auditor, admin. 여러 번 줄 수 있습니다.")
    ] = None,
    days: Annotated[int | None, typer.Option(help="유효 기간(일). 없으면 폐기할 때까지입니다.")] = None,
) -> None:
    """토큰을 발급해 한 번만 출력합니다."""
    office = open_wonjang()
    roles = ",".join(role or ["asker"]).replace(",", " ").split()  # as `token list` prints them
    made, secret = office.desk.tokens.create(office.person, name, roles, days=days)
    say(secret)
    warn(f"{made.name}({', '.join(made.roles)})의 토큰 {made.id}입니다. 다시 볼 수 없으니 지금 보관하세요.")


@token.command("list")
def list_tokens(as_json: AsJson = False) -> None:
    """발급한 토큰을 보여 줍니다."""
    office = open_wonjang()
    found = office.desk.tokens.list(office.person)
    if as_json:
        say_json({"tokens": found})
        return
    for one in found:
        until = f"{one.expires.astimezone(KOREA):%Y-%m-%d}까지" if one.expires else "기한 없음"
        say(f"{one.id}  {one.name}  {','.join(one.roles)}  {'폐기됨' if one.revoked else until}")
    if not found:
        say("발급한 토큰이 없습니다.")


@token.command()
def revoke(token_id: Annotated[str, typer.Argument(metavar="ID", help="token list가 보여 주는 번호")]) -> None:
    """토큰을 폐기합니다."""
    office = open_wonjang()
    office.desk.tokens.revoke(office.person, token_id)
    say(f"토큰을 폐기했습니다: {token_id}")
