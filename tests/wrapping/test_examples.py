import subprocess
import sys
from pathlib import Path

import pytest

EXAMPLES = Path(__file__).parents[2] / "examples" / "gate"


@pytest.mark.parametrize("name", ["plain_loop", "with_pydantic_ai", "with_langgraph"])
def test_each_framework_ends_with_the_repaired_answer(name):
    printed = subprocess.run(
        [sys.executable, EXAMPLES / f"{name}.py"], capture_output=True, text=True, check=True
    ).stdout
    assert printed.endswith("within 30 days. However, bulbs cannot be returned. [1]\n\n[1] Returns\n")
    assert "60" not in printed
