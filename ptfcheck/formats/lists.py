"""ptfcheck's own list files: `if x1 then -1`, `elif not x2 and x3 then +1`, `else -1`."""

import re
from collections.abc import Iterable

from ..core import limits
from ..core.errors import InputError
from ..core.functions import DecisionList
from ..core.numbers import from_digits
from ..core.variables import Condition, Names, numbered
from .text import KEYWORDS, Token, quoted, tokens

NamedRule = tuple[list[tuple[str, bool]], int]  # (name, whether it must be 1), and the output


def order_variables(used: Iterable[str]) -> Names:
    """x1..xn if all names have that form, and otherwise the names in order of appearance."""
    distinct = tuple(dict.fromkeys(used))
    if all(re.fullmatch(r"x[1-9][0-9]*", name) for name in distinct):
        return numbered(max((from_digits(name[1:]) for name in distinct), default=0))
    return distinct


def named_list(rules: list[NamedRule], default: int) -> DecisionList:
    variables = order_variables(name for tests, _ in rules for name, _ in tests)
    number = {name: v for v, name in enumerate(variables, 1)}
    conditions = tuple(
        tuple({number[name] if true else -number[name] for name, true in tests})
        for tests, _ in rules
    )
    return DecisionList(variables, conditions, tuple(output for _, output in rules), default)


def parse_list(text: str) -> DecisionList:
    """
    >>> parse_list("if a and not b then +1 else -1").conditions
    ((1, -2),)
    """
    reader = _Reader(text)
    rules: list[NamedRule] = []
    while True:
        otherwise = reader.take("else")
        if not (reader.take("if") or (not otherwise and reader.take("elif"))):
            break
        tests = reader.condition()
        if not reader.take("then"):
            raise reader.token.fault(
                "'then' or 'and' (put a name with other signs in double quotes)"
            )
        rules.append((tests, reader.output()))
        limits.RULES.check(len(rules))
    if not otherwise:
        raise reader.token.fault("'if', 'elif' or the closing 'else +1' or 'else -1'")
    default = reader.output()
    if reader.token.kind != "end":
        raise reader.token.fault("nothing after the closing 'else'")
    return named_list(rules, default)


def condition_text(literals: Condition, variables: Names) -> str:
    tests = ("not " * (literal < 0) + quoted(variables[abs(literal) - 1]) for literal in literals)
    return " and ".join(tests) or "true"


def list_text(f: DecisionList) -> str:
    rules = (
        f"{'elif' if i else 'if'} {condition_text(c, f.variables)} then {output:+d}\n"
        for i, (c, output) in enumerate(zip(f.conditions, f.outputs, strict=True))
    )
    return f"{''.join(rules)}else {f.default:+d}\n"


class _Reader:
    def __init__(self, text: str) -> None:
        self._tokens = tokens(text)
        self.token = next(self._tokens)

    def advance(self) -> Token:
        current, self.token = self.token, next(self._tokens)
        return current

    def take(self, *spellings: str) -> bool:
        found = self.token.kind != "quoted" and self.token.text.lower() in spellings
        if found:
            self.advance()
        return found

    def condition(self) -> list[tuple[str, bool]]:
        if self.take("true"):
            return []
        tests = [self.literal()]
        while self.take("and", "&"):
            tests.append(self.literal())
        if self.take("or", "|"):
            raise InputError(f"line {self.token.line}: a rule cannot use 'or'; write two rules")
        return tests

    def literal(self) -> tuple[str, bool]:
        true = True
        while self.take("not", "!", "~", "¬"):
            true = not true
        name = self.advance()
        if name.kind != "quoted" and (name.kind != "word" or name.text.lower() in KEYWORDS):
            raise name.fault("a variable's name")
        return name.text, true

    def output(self) -> int:
        sign = -1 if self.take("-") else 1
        if sign == 1:
            self.take("+")
        if not self.take("1"):
            raise self.token.fault("the output +1 or -1")
        return sign
