"""One secret in a private file, from which the keys for hashing, sealing and signing are derived."""

import hmac
import os
import re
import secrets
import tempfile
from pathlib import Path

from wonjang.errors import SetupError
from wonjang.surrogates import broken

_FORMAT = re.compile(rb"\s*wonjang-key-1 ([0-9a-f]{64})\s*")


class Keys:
    def __init__(self, secret: bytes) -> None:
        self._secret = secret

    def digest(self, purpose: str, text: str) -> str:
        """A keyed hash: without the secret, nobody can test a guess at the text."""
        try:
            return hmac.digest(self._secret, f"{purpose}\0{text}".encode(), "sha256").hex()
        except UnicodeEncodeError as error:
            raise broken(error) from error

    @property
    def id(self) -> str:
        return self.digest("key id", "")[:16]

    @property
    def signing_seed(self) -> bytes:
        return bytes.fromhex(self.digest("signing seed", ""))


def find_key_file(home: Path, chosen: str | Path | None) -> Path:
    """A relative path starts at the home folder, so that it means the same from anywhere."""
    return home / Path(chosen or "keys/secret.key").expanduser()


def read_keys(path: Path) -> Keys:
    try:
        content, mode = path.read_bytes(), path.stat().st_mode
    except OSError as error:
        raise SetupError(
            f"이 기록의 키 파일을 읽을 수 없습니다({path}: {error.strerror}). "
            "기록을 처음 만든 곳의 키 파일을 복사하거나 WONJANG_KEY_FILE로 가리키세요."
        ) from error
    # A group may read it, which is how servers are usually given a mounted secret.
    if os.name == "posix" and mode & 0o007:
        raise SetupError(f"키 파일을 다른 사용자도 열 수 있습니다. chmod 600 {path} 를 실행하세요.")
    if not (match := _FORMAT.fullmatch(content)):
        raise SetupError(f"키 파일이 손상되었습니다({path}). 백업에서 복원하세요.")
    return Keys(bytes.fromhex(match[1].decode()))


def create_keys(path: Path) -> Keys:
    """Keeps a key that is already there. The file appears whole or not at all."""
    try:
        if not path.exists():
            _write_secret(path)
    except FileExistsError:
        pass  # another process was first
    except OSError as error:
        raise SetupError(f"키 파일을 만들 수 없습니다({path}): {error.strerror}") from error
    return read_keys(path)


def _write_secret(path: Path) -> None:
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    with tempfile.NamedTemporaryFile(dir=path.parent) as file:
        file.write(f"wonjang-key-1 {secrets.token_hex(32)}\n".encode())
        file.flush()
        os.fsync(file.fileno())
        os.link(file.name, path)
    if os.name == "posix":
        # The key must outlive a power cut, as the records sealed with it will.
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)
