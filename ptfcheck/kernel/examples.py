"""Labelled examples as JSON."""

import re

from ..core import document as doc
from ..core.document import Json
from ..core.errors import expect
from ..core.examples import Examples
from .proof import Codec
from .subjects import read_names, write_names

_ROW = re.compile("0|[1-9a-f][0-9a-f]*")


def _read(value: Json) -> Examples:
    doc.tag(value, "the subject", "type", ["examples"])
    keys = ("type", "variables", "rows", "labels", "classes")
    given = doc.fields(value, "the subject", keys, ["target"])
    rows = [doc.text(row, "a row") for row in doc.array(given["rows"], "the rows")]
    expect(all(map(_ROW.fullmatch, rows)), "a row must be lower-case hexadecimal")
    negative, positive = doc.array(given["classes"], "the classes", 2)
    return Examples(
        read_names(given["variables"]),
        tuple([int(row, 16) for row in rows]),
        tuple(doc.array(given["labels"], "the labels")),
        (negative, positive),
        doc.text(given["target"], "the target") if "target" in given else None,
    )


def _write(data: Examples) -> Json:
    return {
        "type": "examples",
        "variables": write_names(data.variables),
        "rows": [f"{row:x}" for row in data.rows],
        "labels": list(data.labels),
        "classes": list(data.classes),
        **({} if data.target is None else {"target": data.target}),
    }


EXAMPLES = Codec(_read, _write)
