"""Options that several commands share."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from wonjang.service.office import Wonjang

AsOf = Annotated[
    str | None,
    typer.Option(
        "--as-of", metavar="YYYY-MM-DD", help="이 날 시행 중인 법령을 기준으로 합니다. 기본값은 한국의 오늘입니다."
    ),
]
AsJson = Annotated[bool, typer.Option("--json", help="JSON으로 출력합니다.")]
Sample = Annotated[bool, typer.Option("--sample", help="실제 법이 아닌, 함께 설치된 가상 자료를 씁니다.")]
Online = Annotated[
    bool,
    typer.Option("--online", help="자료에 없는 것을 법제처에서 받아 옵니다. 법령 이름, 사건번호, 날짜만 보냅니다."),
]
Batch = Annotated[
    Path | None,
    typer.Option(
        "--batch", metavar="FILE", help="JSON Lines 파일의 각 줄을 처리해 한 줄씩 출력합니다. -는 표준 입력입니다."
    ),
]


def open_wonjang(sample: bool = False) -> "Wonjang":
    from wonjang.service.office import Wonjang

    return Wonjang(sample=sample)
