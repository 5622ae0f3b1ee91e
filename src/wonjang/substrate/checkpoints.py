"""Signed statements of where the log ended. Kept elsewhere, they expose a tail that was cut off or rewritten."""

from datetime import UTC, datetime
from typing import Literal

from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey, Ed25519PublicKey
from msgspec import Struct

from wonjang.substrate.keys import Keys


class Checkpoint(Struct, frozen=True, kw_only=True):
    """`public_key` and `signature` are Ed25519, in hex."""

    v: Literal[1] = 1
    seq: int
    hash: str
    at: str
    public_key: str
    signature: str

    def is_signed(self) -> bool:
        """By the key that it names. Whether that key is the office's is for the reader to know."""
        try:
            key = Ed25519PublicKey.from_public_bytes(bytes.fromhex(self.public_key))
            key.verify(bytes.fromhex(self.signature), _message(self.seq, self.hash, self.at))
        except (InvalidSignature, ValueError):
            return False
        return True


def sign_checkpoint(keys: Keys, seq: int, hash: str) -> Checkpoint:
    at = datetime.now(UTC).isoformat(timespec="seconds")
    signature = Ed25519PrivateKey.from_private_bytes(keys.signing_seed).sign(_message(seq, hash, at))
    return Checkpoint(seq=seq, hash=hash, at=at, public_key=public_key(keys), signature=signature.hex())


def public_key(keys: Keys) -> str:
    return Ed25519PrivateKey.from_private_bytes(keys.signing_seed).public_key().public_bytes_raw().hex()


def _message(seq: int, hash: str, at: str) -> bytes:
    return f"wonjang-checkpoint-1\n{seq}\n{hash}\n{at}".encode()
