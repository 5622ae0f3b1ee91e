import re
from pathlib import Path

from wonjang.checking.codes import LEVELS, Code

ROOT = Path(__file__).parents[2]


def test_the_table_gives_every_code_once_with_its_level():
    rows = re.findall(r"^\| `(\w+)` \| (\w+) \| \S", (ROOT / "docs/findings.md").read_text("utf-8"), re.MULTILINE)
    assert sorted(rows) == sorted((code.value, LEVELS[code].value) for code in Code)
