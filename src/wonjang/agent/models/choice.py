"""From a name such as `ollama:qwen3` to a model. Nothing heavy is imported until the model is called."""

from urllib.parse import urlsplit

from msgspec import Struct

from wonjang.agent.models.interface import Failure, Reply, Request
from wonjang.errors import SetupError
from wonjang.settings import LOOPBACK

# Each provider's usual address. The hosted ones count as remote at any address: a local one is only a relay.
HOSTED = {
    "openai": "https://api.openai.com/v1",
    "anthropic": "https://api.anthropic.com",
    "gemini": "https://generativelanguage.googleapis.com",
}
SELF_HOSTED = {
    "llama": "http://127.0.0.1:8080/v1",
    "ollama": "http://127.0.0.1:11434/v1",
    "vllm": "http://127.0.0.1:8000/v1",
}


class ServedModel(Struct, frozen=True):
    provider: str
    model: str
    url: str
    key: str | None = None

    def __repr__(self) -> str:
        return f"ServedModel({self.name})"

    @property
    def name(self) -> str:
        return f"{self.provider}:{self.model}"

    @property
    def on_this_machine(self) -> bool:
        return urlsplit(self.url).hostname in LOOPBACK

    @property
    def remote(self) -> bool:
        # A local Ollama passes its "-cloud" models on to Ollama's own service.
        return self.provider in HOSTED or not self.on_this_machine or self.model.endswith("cloud")

    def complete(self, request: Request) -> Reply | Failure:
        from wonjang.agent.models.providers import complete

        return complete(self, request)


def choose_model(name: str, url: str | None = None, key: str | None = None) -> ServedModel:
    """Without `key`, a hosted provider reads its own variable (OPENAI_API_KEY …); a self-hosted one gets none."""
    addresses = HOSTED | SELF_HOSTED
    provider, _, model = name.strip().partition(":")
    if provider not in addresses or not model:
        raise SetupError(
            f"모델은 ‘제공자:이름’ 꼴로 적습니다(예: ollama:qwen3). 제공자: {', '.join(addresses)}. 받은 값: {name!r}"
        )
    if url and not _is_web_address(url):
        raise SetupError("모델 서버 주소는 http://호스트:포트/경로 또는 https://… 꼴이어야 합니다.")
    if key and not (key.isascii() and key.strip().isprintable()):
        raise SetupError("모델 API 키에 쓸 수 없는 문자가 들어 있습니다.")
    return ServedModel(provider, model, url or addresses[provider], key.strip() if key else None)


def _is_web_address(url: str) -> bool:
    try:
        parts = urlsplit(url)
        return parts.scheme in ("http", "https") and bool(parts.hostname) and parts.port != 0 and url.isprintable()
    except ValueError:
        return False
