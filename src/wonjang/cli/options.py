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
Question = Annotated[list[str] | None, typer.Argument(help="질문입니다. -는 표준 입력입니다.", show_default=False)]
ModelName = Annotated[
    str | None,
    typer.Option("--model", metavar="NAME", help="초안을 쓸 모델입니다(예: ollama:qwen3). none이면 원문만 인용합니다."),
]
Matter = Annotated[
    str | None, typer.Option(metavar="NAME", help="답변을 넣을 사건입니다. 그 사건의 승인된 답변을 참고합니다.")
]
Parties = Annotated[
    list[str] | None,
    typer.Option("--party", metavar="NAME", help="원격 모델에 보내지 않을 이름입니다. 사건에 저장됩니다."),
]
Files = Annotated[
    list[Path] | None,
    typer.Option("--file", metavar="FILE", help="사실관계로만 참고할 문서입니다. 근거로는 쓰지 않습니다."),
]
Trace = Annotated[bool, typer.Option("--trace", help="무엇을 찾고 읽고 제외하고 고쳤는지 보여 줍니다.")]
Deep = Annotated[
    bool | None,
    typer.Option(
        "--deep/--no-deep",
        help="모델이 읽은 내용에 따라 더 찾게 합니다. 기본값은 질문에 따라 정합니다.",
        show_default=False,
    ),
]


def open_wonjang(sample: bool = False) -> "Wonjang":
    from wonjang.service.office import Wonjang

    return Wonjang(sample=sample)
