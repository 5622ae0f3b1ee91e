"""Verifies the office's own log, or an export of any office's."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from wonjang.errors import InputError, StateError
from wonjang.substrate.checkpoints import public_key
from wonjang.substrate.exports import read_checkpoints, verify_export
from wonjang.substrate.keys import find_key_file, read_keys
from wonjang.substrate.verification import Verification, Walk

if TYPE_CHECKING:
    from wonjang.service.office import Wonjang


def verify_log(
    office: "Wonjang", export: Path | None = None, checkpoint_files: Sequence[Path] = (), signer: str | None = None
) -> Verification:
    """An export opens no database. With no `signer` or checkpoint, it must bear this office's key, if there is one."""
    checkpoints = [checkpoint for path in checkpoint_files for checkpoint in read_checkpoints(path)]
    if export:
        key_file = find_key_file(office.settings.home, office.settings.key_file)
        if signer is None and not checkpoints and key_file.exists():
            signer = public_key(read_keys(key_file))
        if signer is not None and len(signer := signer.strip().lower()) != 64:
            raise InputError("공개 키는 16진수 64자입니다. 체크포인트의 public_key 값을 적으세요.")
        return verify_export(export, checkpoints, signer)
    if signer is not None:
        raise InputError("공개 키는 내보낸 파일을 검증할 때에만 씁니다.")
    try:
        return office.desk.log.verify(office.person, checkpoints)
    except StateError as error:
        # A database too damaged to open is not whole.
        return Walk().result(error)


def save_export(office: "Wonjang", path: Path) -> int:
    """Returns the number of records. An earlier export is evidence, so it is never overwritten."""
    lines = office.desk.log.export(office.person)
    head = next(lines)
    try:
        file = path.open("x", encoding="utf-8", newline="\n")
    except FileExistsError as error:
        raise InputError(f"이미 있는 파일에는 내보내지 않습니다: {path}") from error
    try:
        with file:
            file.write(f"{head}\n")
            return sum(bool(file.write(f"{line}\n")) for line in lines)
    except BaseException:
        path.unlink()  # half an export would later look like a log that was cut off
        raise
