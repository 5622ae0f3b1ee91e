import gc
import json
import signal
import subprocess
import sys
import tarfile
import unicodedata
import weakref
import zipfile
from concurrent.futures import ThreadPoolExecutor
from datetime import date

import pytest

from tests.corpus.invented import LIBRARY, LONGER_LOANS, commit, decision, enacted, git, write
from wonjang import Wonjang
from wonjang.corpus.importing import sources, writer
from wonjang.errors import NoCorpusError, NotFoundError, SourceError
from wonjang.law.refs import CaseNumber

LAW = "kr/가상도서관법/법률.md"
FILES = {LAW: LIBRARY, "민사/대법원/2021다900001.md": decision(), "README.md": "# 안내\n"}


def loan(as_of="2023-01-01"):
    return Wonjang().show("가상도서관법 제2조", as_of=as_of).text


def tarred(folder):
    with tarfile.open(folder.with_suffix(".tar.xz"), "w:xz") as archive:
        archive.add(folder, "law")
    return folder.with_suffix(".tar.xz")


def zipped(folder):
    with zipfile.ZipFile(folder.with_suffix(".zip"), "w") as archive:
        for path in folder.rglob("*.md"):
            archive.write(path, path.relative_to(folder))
    return folder.with_suffix(".zip")


@pytest.mark.parametrize("packed", [lambda folder: folder, tarred, zipped, lambda folder: commit(folder, {})])
def test_each_kind_of_source_is_imported_once(tmp_path, home, packed):
    source, library = packed(write(tmp_path / "law", FILES)), Wonjang().library
    first = library.add(source)
    assert (first.versions, first.decisions, first.skipped) == (1, 1, ())
    published = (home / "corpus" / "current").read_text()
    again = library.add(source)
    assert (again.versions, again.decisions) == (0, 0)
    assert (home / "corpus" / "current").read_text() == published
    assert loan() == "대출 기간은 14일로 한다."


def test_the_version_depends_on_the_content_alone(tmp_path):
    old, new = write(tmp_path / "old", FILES), write(tmp_path / "new", {LAW: LONGER_LOANS})
    one, other = Wonjang(tmp_path / "one").library, Wonjang(tmp_path / "other").library
    one.add(old)
    before = one.status()
    one.add(tarred(old))
    assert one.status() == before
    assert Wonjang(tmp_path / "one").search("대출 기간")
    one.add(new)
    other.add(new, old)
    assert one.status() == other.status() != before
    assert one.status().date == date(2022, 1, 4)


def test_one_late_file_does_not_make_a_whole_corpus_recent(tmp_path, monkeypatch):
    monkeypatch.setattr(writer, "_WHOLE_BODY_OF_LAW", 2)
    next_week = enacted({1: "공원을 둔다."}, 101, "2020-01-09", name="가상공원법", law_id="990002")
    Wonjang().library.add(write(tmp_path / "law", {"1.md": LIBRARY, "2.md": next_week, "3.md": LONGER_LOANS}))
    assert Wonjang().library.status().date == date(2020, 1, 9)


def test_a_repository_gives_every_version_in_its_history(tmp_path):
    commit(tmp_path / "repo", {LAW: LIBRARY})
    assert Wonjang().library.add(commit(tmp_path / "repo", {LAW: LONGER_LOANS})).versions == 2
    assert (loan("2022-06-30"), loan("2022-07-01")) == ("대출 기간은 14일로 한다.", "대출 기간은 21일로 한다.")


@pytest.mark.parametrize("order", [1, -1])
def test_a_copy_in_the_first_layout_never_replaces_a_later_one(tmp_path, order):
    later = LONGER_LOANS.markdown().replace("상태: 시행", "상태: 시행\n첨부파일: []")
    first = LONGER_LOANS.markdown().replace("21일로 한다.", "14일로 한다.\n\n##### 제3조\n\n옛 조문")
    Wonjang().library.add(*[write(tmp_path / "a", {LAW: later}), write(tmp_path / "b", {LAW: first})][::order])
    assert "21일" in loan()


def test_both_layouts_of_a_decision_are_one_decision(tmp_path):
    merged = "2021다900001, 900018(병합)"
    older = write(
        tmp_path / "older", {"민사/대법원/2021다900001.md": decision(number=merged, holding="연체료는  낸다.")}
    )
    attached = "\n첨부파일:\n- 제목: 판결문\n  파일링크: https://example.invalid/1"
    newer = {"민사/대법원/대법원_2022-05-19_2021다900001.md": decision(1, merged, "연체료는 낸다.", attached)}
    for home, paths in (("a", [older]), ("b", [write(tmp_path / "newer", newer)]), ("c", [older, tmp_path / "newer"])):
        office = Wonjang(tmp_path / home)
        office.library.add(*paths)
        (held,) = office.corpus.decisions_numbered(CaseNumber(2021, "다", 900018))
        assert (held.court, held.decided, held.holdings.split()) == ("대법원", date(2022, 5, 19), ["연체료는", "낸다."])


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: text.replace("\n", "\r\n").encode(),
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: text.replace("\n", " \n").encode(),
        lambda text: text.encode("cp949"),
        lambda text: unicodedata.normalize("NFD", text).encode(),
    ],
)
def test_a_file_saved_by_an_editor_reads_the_same(tmp_path, saved):
    Wonjang().library.add(write(tmp_path / "law", {LAW: saved(LIBRARY.markdown())}))
    assert loan() == "대출 기간은 14일로 한다."


def test_bad_files_are_named_and_the_rest_are_imported(tmp_path, cli, monkeypatch):
    monkeypatch.setattr(sources, "MAX_FILE_BYTES", 5000)
    text = LONGER_LOANS.markdown()
    bad = {
        "cut.md": (text[:60], "잘린"),
        "undated.md": (text.replace("공포일자: 2022-01-04", "공포일자: 2022-13-04"), "공포일자"),
        "nameless.md": (text.replace("법령ID", "번호").replace("법령MST", "일련"), "법령ID"),
        "bytes.md": (text.encode().replace("21일".encode(), b"\xff\xfe"), "UTF-8"),
        "case.md": (decision(2, "모름"), "사건번호"),
        "huge.md": (text + " " * 5000, "MB"),
        "broken.tar.xz": (b"not an archive", "손상"),
    }
    folder = write(tmp_path / "law", FILES | {name: content for name, (content, _) in bad.items()})
    for _ in range(2):
        code, _, errors = cli("corpus", "add", folder)
        assert code == 0
        for name, (_, cause) in bad.items():
            assert any(name in line and cause in line for line in errors.splitlines()), name
    assert loan() == "대출 기간은 14일로 한다."


def test_a_missing_path_or_corpus_is_explained(tmp_path):
    with pytest.raises(NotFoundError, match="nowhere"):
        Wonjang().library.add(tmp_path / "nowhere")
    Wonjang().library.add(write(tmp_path / "notes", {"README.md": "# 안내"}))
    with pytest.raises(NoCorpusError, match="corpus sync"):
        Wonjang().search("대출")


KILLED = """
import os, signal, sys
from wonjang import Wonjang
Wonjang().library.add(sys.argv[1], progress=lambda doing: sys.argv[2] in doing and os.kill(os.getpid(), signal.SIGKILL))
"""


@pytest.mark.skipif(sys.platform == "win32", reason="needs SIGKILL")
@pytest.mark.parametrize("step", ["시행일", "색인"])
def test_a_killed_import_leaves_the_old_corpus_and_can_be_run_again(tmp_path, home, step):
    Wonjang().library.add(write(tmp_path / "old", FILES))
    new = write(tmp_path / "new", {LAW: LONGER_LOANS})
    assert subprocess.run([sys.executable, "-c", KILLED, new, step], check=False).returncode == -signal.SIGKILL
    assert "14일" in loan()
    assert Wonjang().library.add(new).versions == 1
    assert "21일" in loan()
    assert sum(not (path / "corpus.sqlite").exists() for path in (home / "corpus").glob("generation-*")) == 0


def test_a_reader_keeps_its_corpus_until_it_refreshes(tmp_path, home):
    Wonjang().library.add(write(tmp_path / "old", FILES))
    serving = Wonjang()
    old = serving.corpus
    assert not serving.refresh()
    for number, text in enumerate((LONGER_LOANS, enacted({1: "공원을 둔다."}, name="가상공원법", law_id="990002"))):
        Wonjang().library.add(write(tmp_path / str(number), {LAW: text}))
    assert "14일" in serving.show("가상도서관법 제2조").text
    assert serving.search("대출 기간")
    assert serving.refresh()
    assert "21일" in serving.show("가상도서관법 제2조").text
    old.close()
    Wonjang().library.add(tmp_path / "old")
    assert list((home / "corpus").glob("generation-*")) == [serving.corpus.folder]


def test_imports_at_the_same_time_lose_nothing(tmp_path):
    folders = [write(tmp_path / str(n), {"a.md": decision(n, f"2021다90000{n}")}) for n in range(1, 4)]
    with ThreadPoolExecutor() as pool:
        list(pool.map(lambda folder: Wonjang().library.add(folder), folders))
    assert Wonjang().library.status().decisions == 3


def test_sync_follows_new_commits_and_a_force_push(tmp_path):
    remote, library = commit(tmp_path / "remote", {LAW: LIBRARY}), Wonjang().library

    def sync():
        return library.sync({"legalize-kr": str(remote)}).versions

    assert (sync(), sync()) == (1, 0)
    commit(remote, {LAW: LONGER_LOANS})
    assert sync() == 1
    git(remote, "checkout", "--orphan", "rewritten")
    commit(remote, {LAW: LONGER_LOANS.markdown().replace("21일", "20일")})
    assert sync() == 1
    assert (loan("2021-01-01"), loan()) == ("대출 기간은 14일로 한다.", "대출 기간은 20일로 한다.")


def test_sync_imports_what_it_can_reach_and_names_the_rest(tmp_path, cli):
    remote = commit(tmp_path / "remote", FILES)
    code, _, errors = cli("corpus", "sync", "--from", f"laws={remote}", "--from", f"gone={tmp_path}/gone")
    assert (code, "gone" in errors) == (2, True)
    assert "14일" in loan()
    with pytest.raises(SourceError, match="gone"):
        Wonjang().library.sync({"gone": str(tmp_path / "gone")})


def test_no_cache_keeps_a_corpus_that_was_replaced(tmp_path):
    office = Wonjang()
    office.library.add(write(tmp_path / "first", FILES))
    office.check("대출 기간은 7일로 한다(가상도서관법 제2조). 「가상도서간법」 제1조, 대법원 2021다900001 판결 참조.")
    office.ask("대출 기간은 며칠인가요?")
    old = weakref.ref(office.corpus)
    office.library.add(write(tmp_path / "second", {LAW: LONGER_LOANS}))
    assert office.refresh()
    gc.collect()
    office.desk.close()
    assert old() is None


def test_status_says_what_is_held_and_how_old_it_is(tmp_path, cli):
    Wonjang().library.add(write(tmp_path / "law", FILES))
    held = json.loads(cli("corpus", "status", "--json")[1])
    assert (held["date"], held["laws"], held["decisions"], held["sample"]) == ("2020-01-02", 1, 1, False)
    assert "corpus sync" in cli("corpus", "status")[1]
    assert "가상 자료" in cli("corpus", "status", "--sample")[1]


@pytest.mark.parametrize(
    ("arguments", "code", "said"),
    [
        (["가상주택임대차법 제4조 제1항"], 0, "30일 이내"),
        (["가상주택임대차법", "제3조의2", "--as-of", "2020-12-31"], 2, "2021. 1. 1.부터"),
        (["가상주택임대차법 제7조"], 2, "삭제"),
        (["가상근로법 제8조"], 0, "2022헌바901"),
        (["대법원 2016다900101"], 0, "2021다900202"),
        (["가상근로법"], 0, "제4조 해고의 예고"),
        (["점심"], 2, "처럼 적어"),
    ],
)
def test_show(cli, arguments, code, said):
    exit_code, shown, errors = cli("show", "--sample", *arguments)
    assert exit_code == code
    assert said in shown + errors
    assert code or "가상 자료" in shown
