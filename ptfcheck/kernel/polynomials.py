"""Polynomials as JSON: term by term, or in prefix form."""

from ..core import document as doc
from ..core import limits
from ..core.document import Json
from ..core.errors import expect
from ..core.numbers import spell
from ..core.polynomial import Polynomial
from ..core.prefix import Block, PrefixForm, Shape
from ..core.variables import Names


def read_polynomial(value: Json, variables: Names) -> Polynomial | PrefixForm:
    if doc.tag(value, "the polynomial", "form", ("terms", "prefix")) == "prefix":
        return _read_prefix(value)
    given = doc.fields(value, "the polynomial", ("form", "basis", "terms"))
    limits.TERMS.check(len(doc.array(given["terms"], "the terms")))
    pairs = (doc.array(term, "a term", 2) for term in given["terms"])
    terms = [(tuple(doc.array(m, "a monomial")), doc.whole(c, "a coefficient")) for c, m in pairs]
    return Polynomial(variables, tuple(terms), doc.text(given["basis"], "the basis"))


def write_polynomial(p: Polynomial | PrefixForm) -> Json:
    if isinstance(p, Polynomial):
        terms = [[spell(c), list(monomial)] for monomial, c in p.terms]
        return {"form": "terms", "basis": p.basis, "terms": terms}
    shapes: dict[Shape, int] = {}
    blocks = [[spell(scale), shapes.setdefault(rules, len(shapes))] for scale, rules in p.blocks]
    return {
        "form": "prefix",
        "basis": "01",
        "constant": spell(p.constant),
        "tables": [list(map(spell, table)) for table in p.tables],
        "shapes": [[[[spell(m), t] for m, t in mix] for mix in shape] for shape in shapes],
        "blocks": blocks,
    }


def _read_prefix(value: Json) -> PrefixForm:
    keys = ("form", "basis", "constant", "tables", "shapes", "blocks")
    given = doc.fields(value, "the polynomial", keys)
    doc.tag(given, "a prefix form", "basis", ("01",))
    tables = tuple(
        tuple(doc.whole(g, "a table entry") for g in doc.array(table, "a table"))
        for table in doc.array(given["tables"], "the tables")
    )
    shapes = [_read_shape(shape) for shape in doc.array(given["shapes"], "the shapes")]
    pairs = [doc.array(block, "a block", 2) for block in doc.array(given["blocks"], "the blocks")]
    blocks = tuple(
        Block(doc.whole(scale, "a scale"), shapes[doc.index(i, "a shape", 0, len(shapes) - 1)])
        for scale, i in pairs
    )
    expect(len({i for _, i in pairs}) == len(shapes), "a shape is used by no block")
    return PrefixForm(doc.whole(given["constant"], "the constant"), tables, blocks)


def _read_shape(value: Json) -> Shape:
    rules = []
    for mix in doc.array(value, "a shape"):
        pairs = [
            doc.array(pair, "a multiplier with its table", 2) for pair in doc.array(mix, "a rule")
        ]
        rules.append(tuple([(doc.whole(m, "a multiplier"), table) for m, table in pairs]))
    return tuple(rules)
