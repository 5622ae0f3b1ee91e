"""`wonjang serve`."""

from pathlib import Path
from typing import Annotated

import typer

from wonjang.cli.options import Sample
from wonjang.cli.terminal import warn

app = typer.Typer()

Host = Annotated[str, typer.Option(metavar="ADDRESS", help="접속을 받을 주소입니다. 기본값은 이 컴퓨터만 받습니다.")]
Port = Annotated[int, typer.Option(min=0, max=65535, metavar="N", help="0이면 빈 포트를 고릅니다.")]
Urls = Annotated[
    list[str] | None,
    typer.Option("--url", metavar="URL", help="사람들이 입력할 주소입니다(예: https://law.example.com)."),
]


@app.command()
def serve(
    port: Port = 8765,
    host: Host = "127.0.0.1",
    urls: Urls = None,
    tls_cert: Annotated[Path | None, typer.Option(metavar="FILE", help="HTTPS 인증서(PEM)입니다.")] = None,
    tls_key: Annotated[Path | None, typer.Option(metavar="FILE", help="인증서의 개인 키(PEM)입니다.")] = None,
    workers: Annotated[int, typer.Option(min=1, max=256, metavar="N", help="요청을 받을 프로세스 수입니다.")] = 1,
    rate: Annotated[int, typer.Option(min=1, metavar="N", help="한 사람이 1초에 보낼 수 있는 요청 수입니다.")] = 200,
    link: Annotated[bool, typer.Option("--link", help="새 로그인 링크를 발급해 출력합니다.")] = False,
    sample: Sample = False,
) -> None:
    """웹 화면, HTTP API, MCP를 엽니다. 처음 실행하면 로그인 링크를 출력합니다."""
    from wonjang.server import serving
    from wonjang.server.site import Site
    from wonjang.settings import load_settings

    site = Site(
        home=load_settings().home,
        sample=sample,
        host=host,
        port=port,
        urls=tuple(urls or ()),
        certificate=tls_cert,
        certificate_key=tls_key,
        rate=rate,
    )
    serving.serve(site, warn, workers=workers, new_link=link)
