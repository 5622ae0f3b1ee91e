"""Half characters, which a Python string can hold and UTF-8 cannot. They come from file names and wrong decodings."""

from typing import TypeVar

import msgspec

from wonjang.errors import InputError

Value = TypeVar("Value")


def encodable(value: Value) -> Value:
    """The value itself, unless some text in it could not be stored or sent."""
    try:
        msgspec.json.encode(value)
    except UnicodeEncodeError as error:
        raise broken(error) from error
    return value


def broken(error: UnicodeEncodeError) -> InputError:
    return InputError(f"깨진 글자가 있습니다({error.start + 1}번째 글자). 입력의 인코딩을 확인하세요.")


def showable(value: object) -> str:
    """With a question mark for each half character."""
    return str(value).encode(errors="replace").decode()
