"""Walks a chain of records, from the database or an export, in constant memory."""

from collections.abc import Sequence
from hashlib import sha256
from typing import Literal

from msgspec import DecodeError, Struct, json

from wonjang.errors import WonjangError
from wonjang.substrate.checkpoints import Checkpoint
from wonjang.substrate.records import GENESIS


class Verification(Struct, frozen=True):
    """`records` counts those found sound before any `problem`."""

    whole: bool
    records: int
    hash: str
    problem: str | None = None
    warnings: tuple[str, ...] = ()


class BrokenChainError(WonjangError):
    """Ends a walk. It never leaves this package: callers get a Verification."""


class _Kind(Struct, gc=False):
    kind: str


class Link(Struct, gc=False):
    """The fields of a record that hold the chain together."""

    v: Literal[1]
    seq: int
    prev: str
    decision_id: str | None
    event: _Kind


_LINK = json.Decoder(Link)


class Walk:
    def __init__(self) -> None:
        self.seq = 0
        self.hash = GENESIS
        self._expected: dict[int, set[str]] = {}

    def expect(self, checkpoints: Sequence[Checkpoint], signer: str) -> None:
        for checkpoint in checkpoints:
            if not checkpoint.is_signed():
                raise BrokenChainError(f"{checkpoint.seq}번 체크포인트의 서명이 맞지 않습니다.")
            if checkpoint.public_key != signer:
                raise BrokenChainError(f"{checkpoint.seq}번 체크포인트는 다른 키로 서명되었습니다.")
            self._expected.setdefault(checkpoint.seq, set()).add(checkpoint.hash)

    def step(self, record: bytes, hash: str) -> Link:
        seq = self.seq + 1
        if sha256(record).hexdigest() != hash:
            raise BrokenChainError(f"{seq}번째 기록의 내용이 그 해시와 다릅니다. 고쳐진 기록입니다.")
        try:
            link = _LINK.decode(record)
        except (DecodeError, UnicodeError) as error:
            raise BrokenChainError(f"{seq}번째 기록을 읽을 수 없습니다: {error}") from error
        if link.seq != seq:
            raise BrokenChainError(f"{seq}번 기록의 자리에 {link.seq}번이 있습니다. 지워졌거나 순서가 바뀌었습니다.")
        if link.prev != self.hash:
            raise BrokenChainError(f"{seq}번 기록이 앞 기록에 이어지지 않습니다. 둘 중 하나가 고쳐졌습니다.")
        if seq in self._expected and self._expected[seq] != {hash}:
            raise BrokenChainError(f"{seq}번 기록이 체크포인트와 다릅니다. 그때까지의 기록이 다시 쓰였습니다.")
        self.seq, self.hash = seq, hash
        return link

    def end(self, seq: int, hash: str) -> None:
        """`seq` and `hash` are where the sealed or signed head says that the log ends."""
        if self.seq < (reached := max([seq, *self._expected])):
            raise BrokenChainError(f"기록이 {reached}번까지 있어야 하는데 {self.seq}번에서 끝납니다. 끝이 잘렸습니다.")
        if self.seq > seq:
            raise BrokenChainError(f"{seq}번 뒤에 봉인되지 않은 기록이 덧붙어 있습니다.")
        if self.hash != hash:
            raise BrokenChainError("마지막 기록의 해시가 봉인과 다릅니다. 기록이 다시 쓰였습니다.")

    def result(self, problem: Exception | None = None, warnings: Sequence[str] = ()) -> Verification:
        return Verification(not problem, self.seq, self.hash, str(problem) if problem else None, tuple(warnings))
