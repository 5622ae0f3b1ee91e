"""Why a file cannot be read, in the same words whatever its format."""

from wonjang.errors import DocumentError

READABLE = "텍스트, Markdown, HWP, HWPX, DOCX, PDF"


def damaged(kind: str) -> DocumentError:
    return DocumentError(f"{kind} 파일이 손상되어 읽을 수 없습니다. 원본을 열어 다시 저장해 주세요.")


def encrypted(kind: str) -> DocumentError:
    return DocumentError(f"암호나 문서 보안(DRM)이 걸린 {kind} 파일입니다. 보호를 풀어 저장한 사본을 넣어 주세요.")


def unsupported(kind: str) -> DocumentError:
    return DocumentError(f"지원하지 않는 형식입니다({kind}). {READABLE} 가운데 하나로 저장해 주세요.")
