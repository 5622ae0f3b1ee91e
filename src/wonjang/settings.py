"""Settings, read once: WONJANG_HOME, the settings.toml in it, and the environment, which wins."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from wonjang.errors import SetupError

SETTINGS_FILE = "settings.toml"
NO_MODEL = "none"
LOOPBACK = ("127.0.0.1", "localhost", "::1")


class Settings(Struct, frozen=True, forbid_unknown_fields=True):
    """Each field is a key of settings.toml, and WONJANG_<FIELD> in the environment."""

    home: Path
    database_url: str | None = None  # default: SQLite in the home folder
    user: str | None = None  # default: the operating system's user
    token: str | None = None  # act as this access token's holder, with only its roles
    key_file: str | None = None  # default: keys/secret.key in the home folder
    actions: str | None = None  # "module:name" of a list of the office's own actions
    model: str | None = None  # provider:name. Default: none, and answers are made of quotations
    model_url: str | None = None
    model_key: str | None = None
    judge: str | None = None  # a language model that weighs what the rules leave open
    judge_url: str | None = None
    judge_key: str | None = None
    arbiter: str | None = None  # a language model that reviews whole answers
    arbiter_url: str | None = None
    arbiter_key: str | None = None
    entailment: str | None = None  # a local entailment model: its name on Hugging Face, or a folder
    model_timeout: Annotated[float, Meta(gt=0, le=3600)] = 180.0  # seconds for one request
    law_key: str | None = None  # the user's own key (OC) for the 법제처 Open API. Without one, it is never called
    law_url: str = "https://www.law.go.kr/DRF"
    law_interval: Annotated[float, Meta(ge=0, le=60)] = 0.2  # seconds between requests to it
    law_timeout: Annotated[float, Meta(gt=0, le=600)] = 30.0
    mask: bool = True  # hide personal identifiers from remote models
    force_reads: bool = True  # in the research loop, the gate reads what the model left unread

    @property
    def corpus_folder(self) -> Path:
        return self.home / "corpus"


def load_settings(home: str | Path | None = None, environment: Mapping[str, str] = os.environ) -> Settings:
    folder = Path(home or environment.get("WONJANG_HOME") or _platform_home()).expanduser().absolute()
    from_environment = {
        name: value for name in Settings.__struct_fields__ if (value := environment.get(f"WONJANG_{name.upper()}"))
    }
    from_file = _read_file(folder / SETTINGS_FILE)
    if "home" in from_file:
        raise SetupError(f"home은 설정 파일({folder / SETTINGS_FILE})이 아니라 환경 변수 WONJANG_HOME으로 정합니다.")
    values = from_file | from_environment | {"home": folder}
    try:
        return msgspec.convert(values, Settings, strict=False)
    except msgspec.ValidationError as error:
        raise SetupError(
            f"설정이 올바르지 않습니다({folder / SETTINGS_FILE} 또는 WONJANG_ 환경 변수): {error}"
        ) from error


def _read_file(path: Path) -> dict[str, object]:
    if not path.is_file():
        return {}
    import tomllib

    try:
        return tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except (OSError, ValueError) as error:
        raise SetupError(f"설정 파일을 읽을 수 없습니다({path}). UTF-8로 저장한 TOML이어야 합니다: {error}") from error


def _platform_home() -> Path:
    import platformdirs

    return platformdirs.user_data_path("wonjang", appauthor=False)
