"""Text as people save it, and the tokens that list and polynomial files share."""

import codecs
import json
import logging
import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

from ..core.errors import InputError, expect
from ..core.files import FilePath, read_bytes

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_TOKEN = re.compile(
    r"""(?P<space>[^\S\n]+|\#[^\n]*)
      | (?P<newline>\n)
      | (?P<number>(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?)
      | (?P<word>[^\W\d](?:(?![⁰¹²³⁴-⁹])\w)*)
      | (?P<quoted>"(?:[^"\\\n]|\\.)*"|“[^”\n]*”)
      | (?P<symbol>\*\*|&&|.)""",
    re.VERBOSE,
)
_SAME = {"−": "-", "–": "-", "×": "*", "·": "*", "⋅": "*", "**": "^", "&&": "&", "∧": "&"}
KEYWORDS = frozenset({"if", "elif", "else", "then", "and", "or", "not", "true", "false"})


def decode(data: bytes) -> str:
    """Any common encoding, with every line ending as a newline and accents composed."""
    encoding = next((name for mark, name in _MARKS if data.startswith(mark)), "utf-8")
    head = data[:200]
    if encoding == "utf-8" and head.count(0) * 3 > len(head):  # UTF-16 without its mark
        encoding = "utf-16-be" if head[0::2].count(0) > head[1::2].count(0) else "utf-16-le"
    try:
        text = data.decode(encoding)
    except UnicodeError:
        expect(
            encoding == "utf-8", f"the file starts as {encoding} text but is not; is it cut short?"
        )
        text = data.removeprefix(codecs.BOM_UTF8).decode("cp1252", "replace")
    expect("\0" not in text, "this is not a text file")
    text = text.replace("\ufeff", "").replace("\r\n", "\n").replace("\r", "\n").rstrip("\x1a")
    return unicodedata.normalize("NFC", text)


def read_text(path: FilePath) -> str:
    data = read_bytes(path)
    try:
        return decode(data)
    except InputError as error:
        raise InputError(f"{path}: {error}") from None


def note(message: str) -> None:
    """Tell the user of a choice that a reader made."""
    logging.getLogger("ptfcheck").warning("note: %s", message)


class Token(NamedTuple):
    kind: str  # number, word, quoted, symbol or end
    text: str
    line: int

    def fault(self, wanted: str) -> InputError:
        found = "the end of the text" if self.kind == "end" else repr(self.text[:40])
        return InputError(f"line {self.line}: expected {wanted}, but found {found}")


def tokens(text: str) -> Iterator[Token]:
    """The tokens without spaces or comments, and then the token `end` for ever."""
    line = last = 1
    for match in _TOKEN.finditer(text):
        kind, found = str(match.lastgroup), match.group()
        if kind == "newline":
            line += 1
        elif kind != "space":
            last = line
            if found in ('"', "“"):
                raise InputError(f"line {line}: a quoted name lacks its closing quote")
            if kind == "quoted":
                found = re.sub(r'\\(["\\])', r"\1", found[1:-1])
            yield Token(kind, _SAME.get(found, found) if kind == "symbol" else found, line)
    while True:
        yield Token("end", "", last)


def quoted(name: str) -> str:
    """The name as our files spell it.

    >>> print(quoted("x1"), quoted("age <= 36"), quoted("not"))
    x1 "age <= 36" "not"
    """
    plain = re.fullmatch(r"[A-Za-z_][A-Za-z0-9_]*", name) and name.lower() not in KEYWORDS
    return name if plain else json.dumps(name, ensure_ascii=False)


def tidy(name: str) -> str:
    """A name on one line, with single spaces and nothing that does not print.

    >>> tidy(" petal\\t width\\u200b")
    'petal width'
    """
    name = " ".join(name.split())
    return name if name.isprintable() else " ".join("".join(filter(str.isprintable, name)).split())
