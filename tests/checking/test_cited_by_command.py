import json
import subprocess
import sys


def run(*words):
    command = [sys.executable, "-m", "wonjang", "cited-by", "--sample", *words]
    return subprocess.run(command, capture_output=True, encoding="utf-8", check=False)


def test_it_marks_the_overruling_decision():
    assert "[변경ㆍ파기] 대법원 2022. 5. 19. 선고 2021다900202 전원합의체 판결" in run("대법원", "2016다900101").stdout


def test_a_shortened_list_says_how_much_it_leaves_out():
    assert "나머지 3건" in run("가상주택임대차법 제4조", "-k", "1").stdout
    found = json.loads(run("가상주택임대차법 제4조", "-k", "1", "--json").stdout)
    assert (found["total"], len(found["decisions"])) == (4, 1)


def test_what_is_no_ref_is_an_error_of_use():
    done = run("보증금")
    assert (done.returncode, done.stdout) == (2, "")
    assert "민법 제750조" in done.stderr
