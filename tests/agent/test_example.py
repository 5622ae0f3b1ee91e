import runpy
from pathlib import Path


def test_the_example_stops_an_unread_answer_and_repairs_its_draft(capsys):
    runpy.run_path(Path(__file__).parents[2] / "examples" / "stopped_draft.py")
    steps, answer = capsys.readouterr().out.split("[미검토 초안]")
    moves = [line.split()[0] for line in steps.splitlines() if line]
    assert list(dict.fromkeys(moves)) == ["stopped", "read", "draft", "finding", "correct", "drop"]
    assert "30일 이내에 임차인에게 보증금을 반환하여야 합니다. [1]" in answer
    assert not {"14일", "2020다999999"} & set(answer.split())
