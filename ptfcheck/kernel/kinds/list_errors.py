"""The kind `list-errors`: the exact number of examples that a decision list gets wrong."""

from ...core import document as doc
from ...core.document import Json
from ...core.examples import Examples
from ...core.figure import exactly
from ...core.limits import Limit
from ...core.numbers import counted
from ..examples import EXAMPLES
from ..proof import Figures, Kind, Options, Proof
from ..subjects import RULE_KEYS, read_rules

STEPS = Limit("steps to apply the list to the examples", 10**9)


def check(data: Examples, evidence: Json, claims: Figures, options: Options) -> Proof:
    given = doc.fields(evidence, "the evidence", ("list",))["list"]
    f = read_rules(doc.fields(given, "the list", RULE_KEYS), data.variables)
    literals = sum(map(len, f.conditions))
    STEPS.check(len(data) * (len(f.conditions) + literals + len(data.variables)))
    errors = sum(f(data.point(row)) != label for row, label in enumerate(data.labels))
    rules, width = len(f.conditions), max(map(len, f.conditions), default=0)
    outcome = f"is wrong on exactly {errors:,} of" if errors else "fits every one of"
    statement = (
        f"a decision list with {counted(rules, 'rule')} of at most {counted(width, 'literal')} "
        f"{outcome} {data}"
    )
    figures = {"training_errors": errors, "rules": rules, "width": width}
    return Proof(statement, {name: exactly(x) for name, x in figures.items()}, ("every example",))


KIND = Kind(1, EXAMPLES, ("training_errors",), ("rules", "width"), check)
