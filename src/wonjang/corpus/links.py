"""Addresses at law.go.kr, where a reader can check a source."""

import re
from urllib.parse import quote

from wonjang.corpus.official import RULE
from wonjang.law.refs import Numbered
from wonjang.law.statutes import Version

SITE = "https://www.law.go.kr"
# Hangul stays as it is, so that a person can read the address.
_UNSAFE = re.compile(r"[^\w]")


def is_national(law_id: str) -> bool:
    """The sample's laws and an office's own rules have ids that are not numbers."""
    return law_id.isdecimal()


def statute_url(version: Version, number: Numbered | None = None) -> str:
    """That very version, whatever is amended later. Empty for a law that the site does not carry."""
    name = _UNSAFE.sub(lambda mark: quote(mark[0], safe=""), version.name.replace(" ", ""))
    if version.law_id.startswith(RULE):
        return f"{SITE}/행정규칙/{name}/({version.act_number},{version.promulgated:%Y%m%d})"
    if not is_national(version.law_id):
        return ""
    address = (
        f"{SITE}/법령/{name}/({version.effective:%Y%m%d},{version.act_number.zfill(5)},{version.promulgated:%Y%m%d})"
    )
    return f"{address}/{number.spell('조')}" if number and number.number else address
