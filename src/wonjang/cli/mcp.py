"""`wonjang mcp`."""

import typer

from wonjang.cli.options import Sample, open_wonjang

app = typer.Typer()


@app.command()
def mcp(sample: Sample = False) -> None:
    """읽어야 답할 수 있는 조사 도구와 인용 검증을 MCP 서버로 제공합니다."""
    from wonjang.mcp.tools import build_server

    office = open_wonjang(sample)
    build_server(lambda: office, lambda _: office.person).run()
