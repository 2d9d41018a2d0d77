"""Boolean functions as JSON."""

import re

from ..core import document as doc
from ..core import limits
from ..core.document import Json
from ..core.errors import expect
from ..core.functions import (
    DecisionList,
    DecisionTree,
    Function,
    Majority,
    Parity,
    TruthTable,
    oddmaxbit,
)
from ..core.variables import Names, names, numbered
from .proof import Codec

RULE_KEYS = ("conditions", "outputs", "default")
_KEYS = {
    "oddmaxbit": (),
    "parity": (),
    "majority": (),
    "list": RULE_KEYS,
    "tree": ("nodes",),
    "table": ("ones", "dont_cares"),
}


def read_function(value: Json) -> Function:
    family = doc.tag(value, "the subject", "type", _KEYS)
    optional = ("classes",) if _KEYS[family] else ()
    given = doc.fields(value, "the subject", ("type", "variables", *_KEYS[family]), optional)
    if family == "oddmaxbit":
        return oddmaxbit(given["variables"])
    variables = read_names(given["variables"])
    classes = tuple(doc.array(given["classes"], "the classes", 2)) if "classes" in given else None
    if family == "list":
        return read_rules(given, variables, classes)
    if family == "tree":
        nodes = doc.array(given["nodes"], "the nodes")
        expect(all(type(node) in (int, list) for node in nodes), "a node is an integer or an array")
        return DecisionTree(variables, tuple(nodes), classes)
    if family == "table":
        limits.TABLE_VARIABLES.check(len(variables))
        return TruthTable(variables, _bits(given["ones"]), _bits(given["dont_cares"]), classes)
    return Parity(variables) if family == "parity" else Majority(variables)


def write_function(f: Function) -> Json:
    if isinstance(f, DecisionList):
        if f.is_oddmaxbit:
            return {"type": "oddmaxbit", "variables": len(f.variables)}
        family, body = "list", write_rules(f)
    elif isinstance(f, DecisionTree):
        family, body = "tree", {"nodes": [n if isinstance(n, int) else list(n) for n in f.nodes]}
    elif isinstance(f, TruthTable):
        family, body = "table", {"ones": f"{f.ones:x}", "dont_cares": f"{f.dont_cares:x}"}
    else:
        family, body = "parity" if isinstance(f, Parity) else "majority", {}
    classes = {"classes": list(f.classes)} if f.classes else {}
    return {"type": family, "variables": write_names(f.variables), **body, **classes}


def read_names(value: Json) -> Names:
    """A list of names, or the number n for x1..xn."""
    return names(value if type(value) is int else doc.array(value, "the variables"))


def write_names(variables: Names) -> Json:
    return len(variables) if variables == numbered(len(variables)) else list(variables)


def read_rules(given: dict[str, Json], variables: Names, classes: Json = None) -> DecisionList:
    conditions = [doc.array(c, "a condition") for c in doc.array(given["conditions"], "conditions")]
    outputs = doc.array(given["outputs"], "the outputs")
    return DecisionList(
        variables, tuple(map(tuple, conditions)), tuple(outputs), given["default"], classes
    )


def write_rules(f: DecisionList) -> dict[str, Json]:
    conditions = list(map(list, f.conditions))
    return {"conditions": conditions, "outputs": list(f.outputs), "default": f.default}


def _bits(value: Json) -> int:
    digits = doc.text(value, "a table")
    expect(re.fullmatch("0|[1-9a-f][0-9a-f]*", digits), "a table must be lower-case hexadecimal")
    return int(digits, 16)


FUNCTION = Codec(read_function, write_function)
