"""The ZIP container of DOCX and HWPX."""

import zlib
from collections.abc import Mapping
from io import BytesIO
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

from lxml.etree import _Element

from wonjang.documents.flow import LARGE_PICTURE_BYTES
from wonjang.documents.limits import require_unpacked_size
from wonjang.documents.markup import parse_xml
from wonjang.documents.refusals import damaged, encrypted

KIND = "DOCXㆍHWPX"
ENCRYPTED_ENTRY = 0x1
PICTURE_FOLDERS = ("word/media/", "word/embeddings/", "BinData/")
# What zipfile raises, depending on which of its fields the damage hit.
ZIP_DAMAGE = (BadZipFile, zlib.error, EOFError, KeyError, NotImplementedError, OSError, ValueError)


class Package:
    def __init__(self, data: bytes) -> None:
        try:
            self._archive = ZipFile(BytesIO(data))
        except ZIP_DAMAGE as error:
            raise damaged(KIND) from error
        entries = self._archive.infolist()
        if any(entry.flag_bits & ENCRYPTED_ENTRY for entry in entries):
            raise encrypted("ZIP")
        # zipfile never yields more than an entry declares, so the declared sizes are a true bound.
        require_unpacked_size(sum(entry.file_size for entry in entries))
        self.names = tuple(self._archive.namelist())
        self.pictures = sum(
            entry.filename.startswith(PICTURE_FOLDERS) and entry.file_size >= LARGE_PICTURE_BYTES for entry in entries
        )

    def read(self, name: str) -> bytes:
        try:
            return self._archive.read(name)
        except ZIP_DAMAGE as error:
            raise damaged(KIND) from error

    def parse(self, name: str) -> _Element:
        return parse_xml(self.read(name), KIND)

    def copy_with(self, parts: Mapping[str, bytes]) -> bytes:
        """Every other part stays byte for byte."""
        copy = BytesIO()
        with ZipFile(copy, "w", ZIP_DEFLATED) as archive:
            for name in dict.fromkeys([*self.names, *parts]):
                archive.writestr(name, parts[name] if name in parts else self.read(name))
        return copy.getvalue()
