"""Where a server is reached, and what it allows."""

from pathlib import Path
from urllib.parse import urlsplit

from msgspec import Struct

from wonjang.errors import SetupError
from wonjang.settings import LOOPBACK

_USUAL_PORTS = {"http": 80, "https": 443}


class Site(Struct, frozen=True, kw_only=True):
    """`urls` are the addresses that people type, where a proxy or a network stands between them and the server."""

    home: Path
    sample: bool = False
    host: str = "127.0.0.1"
    port: int = 8765
    urls: tuple[str, ...] = ()
    certificate: Path | None = None
    certificate_key: Path | None = None
    rate: int = 200  # requests a second, for one person
    only_mcp: bool = False

    def __post_init__(self) -> None:
        for url in self.urls:
            if origin_of(url) is None:
                raise SetupError(f"--url은 https://law.example.com처럼 경로 없는 주소여야 합니다: {url}")
        if self.host not in LOOPBACK and not self.urls:
            raise SetupError("다른 컴퓨터의 접속을 받으려면 사람들이 입력할 주소를 --url로 알려 주세요.")

    @property
    def address(self) -> str:
        host = f"[{self.host}]" if ":" in self.host else self.host
        own = f"{'https' if self.certificate else 'http'}://{host}:{self.port}"
        return self.urls[0].rstrip("/") if self.urls else own


class Origin(Struct, frozen=True):
    scheme: str
    host: str
    port: int


def origin_of(url: str) -> Origin | None:
    """As a browser would send it: a Korean domain in punycode, and the usual port implied."""
    try:
        parts = urlsplit(url)
        if parts.hostname and parts.path in ("", "/") and not (parts.query or parts.fragment or "@" in parts.netloc):
            return Origin(
                parts.scheme, parts.hostname.encode("idna").decode(), parts.port or _USUAL_PORTS[parts.scheme]
            )
    except (ValueError, KeyError):
        pass
    return None
