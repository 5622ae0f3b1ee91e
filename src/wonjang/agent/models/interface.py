"""All that wonjang asks of a model: one JSON object that fits a schema."""

from enum import StrEnum
from typing import Any, Protocol

from msgspec import Struct

Json = dict[str, Any]


class Request(Struct, frozen=True):
    """`instructions` come from a prompt file alone. Whatever a user or a source wrote travels in `data`."""

    purpose: str
    instructions: str
    data: Json
    schema: Json
    max_tokens: int
    seconds: float


class Reply(Struct, frozen=True):
    text: str
    input_tokens: int = 0
    output_tokens: int = 0


class Trouble(StrEnum):
    TIMEOUT = "timeout"
    RATE_LIMIT = "rate_limit"
    REFUSAL = "refusal"
    AUTHENTICATION = "authentication"
    UNREACHABLE = "unreachable"
    TOO_LONG = "too_long"
    REJECTED = "rejected"
    INVALID_OUTPUT = "invalid_output"
    CAP = "cap"


_EXPLANATIONS = {
    Trouble.TIMEOUT: "모델이 제한 시간 안에 응답하지 않았습니다",
    Trouble.RATE_LIMIT: "모델 제공자의 사용 한도에 걸렸습니다",
    Trouble.REFUSAL: "모델이 응답을 거부했습니다",
    Trouble.AUTHENTICATION: "모델 제공자가 API 키를 받아들이지 않았습니다",
    Trouble.UNREACHABLE: "모델 서버에 연결하지 못했거나 서버에 장애가 있습니다",
    Trouble.TOO_LONG: "보낸 내용이 모델이 읽을 수 있는 길이를 넘었습니다",
    Trouble.REJECTED: "모델 서버가 요청을 받아들이지 않았습니다. 모델 이름과 주소를 확인하십시오",
    Trouble.INVALID_OUTPUT: "모델이 정해진 형식에 맞는 응답을 내지 못했습니다",
    Trouble.CAP: "단계, 토큰 또는 시간의 상한에 이르렀습니다",
}


class Failure(Struct, frozen=True):
    """Holds none of the provider's words: they can echo the input, and a failure is logged."""

    trouble: Trouble
    http_status: int | None = None

    @property
    def message(self) -> str:
        status = f"(HTTP {self.http_status})" if self.http_status else ""
        return f"{_EXPLANATIONS[self.trouble]}{status}."


class Model(Protocol):
    @property
    def name(self) -> str:
        """As it is logged, so never with a key or an address in it."""

    @property
    def remote(self) -> bool:
        """Whether text sent to it leaves this machine."""

    def complete(self, request: Request) -> Reply | Failure: ...
