"""The one public class. The command line, the HTTP server and the MCP server all go through it."""

from collections.abc import Sequence
from datetime import date
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from wonjang.errors import InputError, LimitError
from wonjang.law.dates import read_day
from wonjang.progress import Progress
from wonjang.settings import load_settings
from wonjang.surrogates import encodable

if TYPE_CHECKING:
    from wonjang.agent.answer import Answer
    from wonjang.agent.models.interface import Model
    from wonjang.checking.checker import Checker
    from wonjang.checking.citers import CitedBy
    from wonjang.checking.fixing import Fixed
    from wonjang.checking.report import Report
    from wonjang.corpus.search.hits import SearchHit
    from wonjang.corpus.search.searcher import Searcher
    from wonjang.corpus.store import Corpus
    from wonjang.policy.people import Person
    from wonjang.service.asking import File
    from wonjang.service.files import CheckedFile
    from wonjang.service.library import Library
    from wonjang.service.runs import Runs
    from wonjang.service.showing import Shown
    from wonjang.substrate.desk import Desk
    from wonjang.wrapping.run import AsyncGatedRun, GatedRun

MOST_HITS = 1000


class Wonjang:
    """An office's corpus, state and settings, found in `home`. Each part opens when it is first used."""

    def __init__(self, home: str | Path | None = None, *, sample: bool = False) -> None:
        self.settings = load_settings(home)
        self.sample = sample

    @cached_property
    def library(self) -> "Library":
        from wonjang.service.library import Library

        return Library(self.settings)

    @cached_property
    def corpus(self) -> "Corpus":
        if self.sample:
            from wonjang.corpus.sample import open_sample

            return open_sample()
        from wonjang.corpus.store import Corpus

        return Corpus.open(self.settings.corpus_folder)

    @cached_property
    def searcher(self) -> "Searcher":
        from wonjang.corpus.search.searcher import Searcher

        return Searcher(self.corpus)

    @cached_property
    def checker(self) -> "Checker":
        from wonjang.checking.checker import Checker

        if not (self.settings.judge or self.settings.entailment):
            return Checker(self.corpus, lambda: self.searcher)
        from wonjang.service.models import judges_for_documents

        return Checker(self.corpus, lambda: self.searcher, judges_for_documents(self.settings))

    @cached_property
    def desk(self) -> "Desk":
        from wonjang.service.desk import open_desk

        return open_desk(self)

    @cached_property
    def person(self) -> "Person":
        from wonjang.service.desk import local_person

        return local_person(self)

    def refresh(self) -> bool:
        """Moves on to the corpus that an import has since published, if any. Calls under way finish on the old one."""
        if "corpus" not in vars(self) or self.corpus.is_current():
            return False
        for part in ("corpus", "searcher", "checker"):
            vars(self).pop(part, None)
        return True

    def show(self, ref: str, *, as_of: date | str | None = None) -> "Shown":
        from wonjang.service.showing import show

        return show(self.checker, encodable(ref), read_day(as_of))

    def search(
        self,
        query: str,
        *,
        as_of: date | str | None = None,
        kind: Literal["statute", "decision"] | None = None,
        k: int = 10,
    ) -> list["SearchHit"]:
        if not 1 <= k <= MOST_HITS:
            raise LimitError(f"결과 수는 1부터 {MOST_HITS}까지여야 합니다: {k}")
        if kind not in ("statute", "decision", None):
            raise InputError(f"kind는 statute 또는 decision이어야 합니다: {kind}")
        return self.searcher.search(encodable(query), as_of=read_day(as_of), kind=kind, k=k)

    def check(
        self, text: str, *, as_of: date | str | None = None, support: bool = True, online: bool = False
    ) -> "Report":
        """`online` first fetches from 법제처 what the corpus lacks. Only names, numbers and dates of sources are sent."""
        if online:
            from wonjang.service.online import check_online

            return check_online(self, encodable(text), read_day(as_of), support=support)
        return self.checker.check(encodable(text), read_day(as_of), support=support)

    def fix(self, text: str, *, as_of: date | str | None = None) -> "Fixed":
        from wonjang.checking.fixing import fix_text

        return fix_text(self.checker, encodable(text), read_day(as_of))

    def cited_by(self, ref: str, *, limit: int = 20) -> "CitedBy":
        from wonjang.checking.citers import cited_by

        return cited_by(self.corpus, encodable(ref), limit)

    def check_file(
        self,
        file: str | Path | bytes,
        *,
        name: str | None = None,
        as_of: date | str | None = None,
        online: bool = False,
    ) -> "CheckedFile":
        """`file` is a path, or the bytes of an upload. `name` is only shown: the content decides the format."""
        from wonjang.service.files import check_file

        day = read_day(as_of)
        return check_file(file, name, lambda text: self.check(text, as_of=day, online=online))

    def ask(
        self,
        question: str,
        *,
        as_of: date | str | None = None,
        model: "str | Model | None" = None,
        deep: bool | None = None,
        files: Sequence["File"] = (),
        matter: str | None = None,
        parties: Sequence[str] = (),
        person: "Person | None" = None,
        progress: Progress | None = None,
        key: str | None = None,
        wait: bool = True,
        online: bool = False,
    ) -> "Answer":
        """With `wait` off, a look-up comes back `provisional`, and the caller must pass it to `check_later`.

        `key` is an idempotency key: a second call with it returns the first decision.
        """
        from wonjang.service.asking import Asking

        asking = Asking(self, person, matter, parties=parties, progress=progress)
        inquiry = asking.inquiry(question, as_of, files, deep)
        if online:
            from wonjang.service.online import with_fetched

            inquiry = with_fetched(self, inquiry)
        answer = asking.ask(inquiry, model, key)
        return asking.settled(answer) if wait else answer

    def check_later(self, answer: "Answer", *, person: "Person | None" = None) -> "Answer | None":
        """Finishes a provisional answer's check. Returns the answer that supersedes it, or None if it stands."""
        from wonjang.service.asking import Asking

        return Asking(self, person).check_later(answer)

    def runs(self, person: "Person | None" = None) -> "Runs":
        """The gated legal tools, for an agent of your own."""
        from wonjang.service.runs import Runs

        return Runs(self, person)

    def record(
        self,
        question: str,
        run: "GatedRun | AsyncGatedRun",
        *,
        model: str = "",
        high_risk: bool = True,
        matter: str | None = None,
        person: "Person | None" = None,
    ) -> "Answer":
        """Routes and logs the answer of a finished run on your own retriever. It needs no corpus."""
        from wonjang.service.asking import Asking
        from wonjang.service.wrapped import propose

        return Asking(self, person, matter).submit(propose(encodable(question), run.gate, run.answer, model, high_risk))

    def memo(
        self,
        question: str,
        *,
        as_of: date | str | None = None,
        model: "str | Model | None" = None,
        files: Sequence["File"] = (),
        matter: str | None = None,
        parties: Sequence[str] = (),
        person: "Person | None" = None,
        progress: Progress | None = None,
        key: str | None = None,
    ) -> "Answer":
        """Its `answer` is Markdown. `save_memo` also writes it as DOCX."""
        from wonjang.service.asking import Asking

        asking = Asking(self, person, matter, parties=parties, progress=progress)
        return asking.memo(asking.inquiry(question, as_of, files), model, key)
