"""Every error that wonjang raises, arranged by what a caller would catch.

    WonjangError
      InputError              the caller can fix it
        LimitError            past a stated limit
        DocumentError         a file that cannot be read as text
        NotFoundError         no such source, proposal, run or record
      SetupError              the installation needs attention
        NoCorpusError
      RefusedError            understood, and not allowed
        PermissionDeniedError
        ConflictError         the state has moved on, as with an approval already used
      DependencyError         something wonjang relies on failed
        StateError            the state database
        ModelError
        SourceError           a remote source of law

A failed check is never an error: it is returned as a value.
"""


class WonjangError(Exception):
    """The root. Messages are Korean and name the cause, since users see them as they are."""


class InputError(WonjangError):
    """The caller's input is wrong."""


class LimitError(InputError):
    """The input is past a stated limit."""


class DocumentError(InputError):
    """A file is scanned, encrypted, damaged or of an unknown kind."""


class NotFoundError(InputError):
    """What was asked for by name or id is not held."""


class SetupError(WonjangError):
    """Settings, an optional package or stored data need attention."""


class NoCorpusError(SetupError):
    """Nothing has been imported yet."""


class RefusedError(WonjangError):
    """The request was understood and is not allowed."""


class PermissionDeniedError(RefusedError):
    """This person may not do that."""


class ConflictError(RefusedError):
    """The request no longer fits the stored state."""


class DependencyError(WonjangError):
    """Something that wonjang relies on failed."""


class StateError(DependencyError):
    """The state database could not be read or written, so nothing was released."""


class ModelError(DependencyError):
    """A model timed out, refused, or gave no valid output."""


class SourceError(DependencyError):
    """A remote source of law could not be reached or gave no usable reply."""
