"""`wonjang mcp`."""

from typing import TYPE_CHECKING, Annotated

import typer

from wonjang.cli.options import Sample, open_wonjang
from wonjang.cli.serve import Host, Port, Urls
from wonjang.cli.terminal import warn
from wonjang.errors import InputError

if TYPE_CHECKING:
    from wonjang.service.office import Wonjang

app = typer.Typer()


@app.command()
def mcp(
    sample: Sample = False,
    http: Annotated[bool, typer.Option("--http", help="표준 입출력 대신 HTTP의 /mcp로 제공합니다.")] = False,
    port: Port = 8765,
    host: Host = "127.0.0.1",
    urls: Urls = None,
) -> None:
    """읽어야 답할 수 있는 조사 도구와 인용 검증을 MCP 서버로 제공합니다."""
    from wonjang.mcp.tools import build_server

    if not http and (urls or (host, port) != ("127.0.0.1", 8765)):
        raise InputError("--host, --port, --url은 --http와 함께 씁니다.")
    office = open_wonjang(sample)
    if http:
        from wonjang.server.serving import serve
        from wonjang.server.site import Site

        home = office.settings.home
        serve(Site(home=home, sample=sample, host=host, port=port, urls=tuple(urls or ()), only_mcp=True), warn)
        return

    def latest() -> "Wonjang":
        office.refresh()  # a client keeps its server for days
        return office

    build_server(latest, lambda _: office.person).run()
