"""Korean legal answers and citation checks that rest only on text that was read. docs/python.md lists these names."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from wonjang.agent.answer import Answer as Answer
    from wonjang.agent.answer import AnswerClaim as AnswerClaim
    from wonjang.agent.context import Attachment as Attachment
    from wonjang.auditing.audit import Audit as Audit
    from wonjang.auditing.audit import audit as audit
    from wonjang.checking.citers import CitedBy as CitedBy
    from wonjang.checking.fixing import Fixed as Fixed
    from wonjang.checking.report import CheckedCitation as CheckedCitation
    from wonjang.checking.report import Finding as Finding
    from wonjang.checking.report import Report as Report
    from wonjang.checking.report import Status as Status
    from wonjang.checking.report import Verdict as Verdict
    from wonjang.citations.forms import DecisionCitation as DecisionCitation
    from wonjang.citations.forms import OtherCitation as OtherCitation
    from wonjang.citations.forms import StatuteCitation as StatuteCitation
    from wonjang.citations.reader import read_citations as read_citations
    from wonjang.corpus.search.hits import SearchHit as SearchHit
    from wonjang.errors import ConflictError as ConflictError
    from wonjang.errors import DependencyError as DependencyError
    from wonjang.errors import DocumentError as DocumentError
    from wonjang.errors import InputError as InputError
    from wonjang.errors import LimitError as LimitError
    from wonjang.errors import ModelError as ModelError
    from wonjang.errors import NoCorpusError as NoCorpusError
    from wonjang.errors import NotFoundError as NotFoundError
    from wonjang.errors import PermissionDeniedError as PermissionDeniedError
    from wonjang.errors import RefusedError as RefusedError
    from wonjang.errors import SetupError as SetupError
    from wonjang.errors import SourceError as SourceError
    from wonjang.errors import StateError as StateError
    from wonjang.errors import WonjangError as WonjangError
    from wonjang.evidence.sources import Passage as Passage
    from wonjang.evidence.sources import Source as Source
    from wonjang.policy.people import Person as Person
    from wonjang.policy.routing import Route as Route
    from wonjang.service.files import CheckedFile as CheckedFile
    from wonjang.service.memo import save_memo as save_memo
    from wonjang.service.office import Wonjang as Wonjang
    from wonjang.service.showing import Shown as Shown
    from wonjang.substrate.actions import Action as Action
    from wonjang.substrate.actions import Application as Application
    from wonjang.substrate.decisions import Decision as Decision
    from wonjang.substrate.decisions import State as State
    from wonjang.substrate.desk import Desk as Desk
    from wonjang.wrapping.answers import GatedAnswer as GatedAnswer
    from wonjang.wrapping.run import AsyncGatedRun as AsyncGatedRun
    from wonjang.wrapping.run import GatedRun as GatedRun
else:
    from importlib import import_module

    from wonjang import errors

    # Each name is imported when it is first used, so that a command pays only for what it runs.
    _NAMES = {
        "agent.answer": "Answer AnswerClaim",
        "agent.context": "Attachment",
        "auditing.audit": "Audit audit",
        "checking.citers": "CitedBy",
        "checking.fixing": "Fixed",
        "checking.report": "CheckedCitation Finding Report Status Verdict",
        "citations.forms": "DecisionCitation OtherCitation StatuteCitation",
        "citations.reader": "read_citations",
        "corpus.search.hits": "SearchHit",
        "evidence.sources": "Passage Source",
        "policy.people": "Person",
        "policy.routing": "Route",
        "service.files": "CheckedFile",
        "service.memo": "save_memo",
        "service.office": "Wonjang",
        "service.showing": "Shown",
        "substrate.actions": "Action Application",
        "substrate.decisions": "Decision State",
        "substrate.desk": "Desk",
        "wrapping.answers": "GatedAnswer",
        "wrapping.run": "AsyncGatedRun GatedRun",
        "errors": " ".join(name for name in vars(errors) if name.endswith("Error")),
    }
    _HOMES = {name: home for home, names in _NAMES.items() for name in names.split()}
    __all__ = sorted(_HOMES)

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module 'wonjang' has no attribute {name!r}")
        return getattr(import_module(f"wonjang.{_HOMES[name]}"), name)

    def __dir__() -> list[str]:
        return __all__
