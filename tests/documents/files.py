"""Builds small files of each format. Every text in them is invented (가상)."""

import struct
import zlib
from io import BytesIO
from xml.sax.saxutils import escape
from zipfile import ZIP_DEFLATED, ZipFile

from cryptography.hazmat.primitives.ciphers import Cipher, algorithms, modes
from syhwp._hwp5 import section_key

W = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'
OFFICE = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
WORD_TYPE = "application/vnd.openxmlformats-officedocument.wordprocessingml"
END, FREE = 0xFFFFFFFE, 0xFFFFFFFF


def zipped(parts):
    stream = BytesIO()
    with ZipFile(stream, "w", ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return stream.getvalue()


def run(text, style=""):
    return f'<w:r>{style and f"<w:rPr><w:{style}/></w:rPr>"}<w:t xml:space="preserve">{escape(text)}</w:t></w:r>'


def paragraph(*runs):
    return f"<w:p>{''.join(runs)}</w:p>"


def _links(targets):
    links = "".join(f'<Relationship Id="{kind}" Type="{OFFICE}/{kind}" Target="{to}"/>' for kind, to in targets.items())
    return (
        f'<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">{links}</Relationships>'
    )


def docx(body, picture=b"", **parts):
    types = {"document": "document.main"} | {kind: kind for kind in parts}
    overrides = "".join(
        f'<Override PartName="/word/{name}.xml" ContentType="{WORD_TYPE}.{kind}+xml"/>' for name, kind in types.items()
    )
    return zipped(
        {
            "[Content_Types].xml": '<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types">'
            f'<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>{overrides}</Types>',
            "_rels/.rels": _links({"officeDocument": "word/document.xml"}),
            "word/_rels/document.xml.rels": _links({kind: f"{kind}.xml" for kind in parts}),
            "word/document.xml": f"<w:document {W}><w:body>{body}</w:body></w:document>",
            **{f"word/{kind}.xml": f"<w:{kind} {W}>{content}</w:{kind}>" for kind, content in parts.items()},
            **({"word/media/image1.png": picture} if picture else {}),
        }
    )


def hwpx(body, manifest="", header=""):
    section = f'<sec xmlns="http://www.hancom.co.kr/hwpml/2011/paragraph">{body}</sec>'
    return zipped(
        {
            "Contents/header.xml": f"<head>{header}</head>",
            "Contents/section0.xml": section,
            "META-INF/manifest.xml": f"<manifest>{manifest}</manifest>",
        }
    )


def record(tag, depth, payload=b""):
    return struct.pack("<I", tag | depth << 10 | len(payload) << 20) + payload


def hwp_paragraph(text, depth=0, shape=0):
    return record(66, depth, struct.pack("<8xH", shape)) + record(67, depth + 1, f"{text}\r".encode("utf-16-le"))


def hwp(records, *, distributed=False, flags=0, info=b""):
    section = zlib.compress(records, wbits=-15)
    if distributed:
        seed = bytes(range(256))
        locker = Cipher(algorithms.AES(section_key(seed)), modes.ECB()).encryptor()
        section = record(28, 0, seed) + locker.update(section + bytes(-len(section) % 16))
    header = b"HWP Document File".ljust(32, b"\0") + struct.pack("<II", 0x05000300, 1 | 4 * distributed | flags)
    return _compound_file(header, "ViewText" if distributed else "BodyText", section, zlib.compress(info, wbits=-15))


def _compound_file(header, folder, section, info):
    """Streams are padded to 4096 bytes, from which they need no mini stream."""
    streams = [data.ljust(max(4096, len(data) + -len(data) % 512), b"\0") for data in (header, section, info)]
    table, starts = [0xFFFFFFFD, 2, END], []
    for data in streams:
        starts.append(len(table))
        table += [*range(len(table) + 1, len(table) + len(data) // 512), END]

    def entry(name, kind, right=FREE, child=FREE, start=END, size=0):
        encoded = f"{name}\0".encode("utf-16-le")
        return struct.pack("<64sHBBIII36xIQ", encoded, len(encoded), kind, 1, FREE, right, child, start, size)

    directory = (
        entry("Root Entry", 5, child=1)
        + entry(folder, 1, right=2, child=3)
        + entry("FileHeader", 2, right=4, start=starts[0], size=len(streams[0]))
        + entry("Section0", 2, start=starts[1], size=len(streams[1]))
        + entry("DocInfo", 2, start=starts[2], size=len(streams[2]))
    ).ljust(1024, b"\0")
    opening = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + struct.pack(
        "<16x5H6x10I", 0x3E, 3, 0xFFFE, 9, 6, 0, 1, 1, 0, 4096, END, 0, END, 0, 0
    )
    sectors = struct.pack(f"<{len(table)}I", *table)
    return opening.ljust(512, b"\xff") + sectors.ljust(512, b"\xff") + directory + b"".join(streams)


SCAN = "q 595 0 0 842 0 0 cm BI /W 1 /H 1 /BPC 8 /CS /G /F /AHx ID 80> EI Q "


def printed(*lines, top=600):
    return "".join(
        f"BT /F 10 Tf 50 {top - 15 * number} Td <{line.encode('utf-16-be').hex()}> Tj ET "
        for number, line in enumerate(lines)
    )


def pdf(*pages, trailer=""):
    font = (
        "<</Type/Font/Subtype/Type0/BaseFont/HYSMyeongJo-Medium/Encoding/UniKS-UCS2-H/DescendantFonts[<</Type/Font"
        "/Subtype/CIDFontType0/BaseFont/HYSMyeongJo-Medium/CIDSystemInfo<</Registry(Adobe)/Ordering(Korea1)/Supplement 1>>>>]>>"
    )
    kids = " ".join(f"{4 + 2 * number} 0 R" for number in range(len(pages)))
    objects = ["<</Type/Catalog/Pages 2 0 R>>", f"<</Type/Pages/Count {len(pages)}/Kids[{kids}]>>", font]
    for content in pages:
        objects += [
            f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 595 842]/Resources<</Font<</F 3 0 R>>>>/Contents {len(objects) + 2} 0 R>>",
            f"<</Length {len(content)}>>stream\n{content}\nendstream",
        ]
    body, table = "%PDF-1.4\n", "0000000000 65535 f \n"
    for number, content in enumerate(objects, 1):
        table += f"{len(body):010} 00000 n \n"
        body += f"{number} 0 obj\n{content}\nendobj\n"
    size = len(objects) + 1
    return f"{body}xref\n0 {size}\n{table}trailer<</Size {size}/Root 1 0 R{trailer}>>\nstartxref\n{len(body)}\n%%EOF".encode()
