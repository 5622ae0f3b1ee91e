"""The YAML block that opens each Markdown file of the public repositories."""

import re
from datetime import date

from wonjang.errors import DocumentError
from wonjang.law.dates import printed_day

# A top-level key and its value, with the lines that continue it.
_FIELD = re.compile(r"^([^\s:#-][^:\n]*):[ ]*(.*(?:\n[ -].*)*)", re.MULTILINE)
_DAY = re.compile(r"(\d{4})[-.]?(\d\d)[-.]?(\d\d)\.?")


class FrontMatter:
    """A YAML parser would take most of an import's time, so it reads only the values that need one."""

    def __init__(self, block: str) -> None:
        self._raw: dict[str, str] = dict(_FIELD.findall(block))

    def __contains__(self, key: str) -> bool:
        return key in self._raw

    def text(self, key: str) -> str:
        raw = self._raw.get(key, "").strip()
        if "\n" in raw or raw.startswith('"') or raw.count("'") > 2:
            raw = str(read_yaml(f"value: {raw}", "value"))
        elif raw.startswith("'"):
            raw = raw[1:-1]
        return " ".join(raw.split())

    def required(self, key: str) -> str:
        if value := self.text(key):
            return value
        raise DocumentError(f"머리말에 {key} 항목이 없습니다.")

    def day(self, key: str) -> date | None:
        return as_day(self.text(key))


def as_day(written: str) -> date | None:
    """2026-06-05, 20260605 or 2026.06.05."""
    return printed_day(*match.groups()) if (match := _DAY.fullmatch(written)) else None


def read_yaml(block: str, key: str) -> object:
    """The value under one key. Every scalar stays a string."""
    import yaml

    try:
        return yaml.load(block, getattr(yaml, "CBaseLoader", yaml.BaseLoader))[key]
    except yaml.YAMLError as error:
        raise DocumentError("머리말(YAML)의 형식이 올바르지 않습니다.") from error
