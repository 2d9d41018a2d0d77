"""Rule lists from Weka's JRip and PART."""

import re
from collections.abc import Sequence

from .lines import (
    RULE_LENGTH,
    Choices,
    Line,
    Reading,
    Rule,
    check_count,
    check_single,
    compared,
    labelled_list,
    no_default,
)

_COVERAGE = r" ?\([0-9.,]+(?: ?/ ?[0-9.,]+)?\)"
JRIP = re.compile(r"(?i)^jrip rules|(?:^|\) ?)=> ?[^=]+=")
PART = re.compile(rf"(?i)^part decision list|^: .*{_COVERAGE}$")
# A test on a feature such as `# of children`.
PART_TEST = re.compile(rf"(?i)^(?=.* (?:[<>!]?=|[<>≤≥]) ).*(?: and|{_COVERAGE})$")

_COUNT = re.compile(r"number of rules ?: ?([0-9,]*)", re.IGNORECASE)
_JRIP_RULE = re.compile(rf"(?:\((.+)\) ?)?=> ?([^=]+?) ?= ?(.+?){_COVERAGE}")
_PART_END = re.compile(rf"(?:(.*): |:)(.+?){_COVERAGE}")
_PART_TEST = re.compile(r"(.+) and", re.IGNORECASE)
_COMPARES = re.compile(r" (?:[<>!]?=|[<>≤≥]) ")


def read_jrip(lines: Sequence[Line], choices: Choices) -> Reading:
    rules: list[Rule] = []
    lines = _below(lines, "jrip rules")
    for position, line in enumerate(lines):
        rule = _JRIP_RULE.fullmatch(line.text)
        if rule:
            parts = re.split(r"(?i)\) ?(?:and|&&?) ?\(", rule[1]) if rule[1] else []
            rules.append(([compared(part, line) for part in parts], rule[3]))
            if not parts:
                _check_rest(lines[position + 1 :], _JRIP_RULE, len(rules))
                return labelled_list(rules, choices.positive, rule[2])
        elif _COUNT.fullmatch(line.text):
            raise no_default(line)
        elif rules or "=>" in line.text or (_COMPARES.search(line.text) and line.text[0] == "("):
            raise line.unexpected("a rule such as '(age >= 36) => class=yes (12.0/1.0)'")
    raise no_default(lines[-1])


def read_part(lines: Sequence[Line], choices: Choices) -> Reading:
    rules: list[Rule] = []
    tests = []
    lines = _below(lines, "part decision list")
    for position, line in enumerate(lines):
        more, end = _PART_TEST.fullmatch(line.text), _PART_END.fullmatch(line.text)
        last = more[1] if more else end and end[1]
        if last and re.search("[<>=≤≥]", last):
            *parts, final = re.split(r" AND ", last)  # a rule may be joined into one line
            joined = all(map(_COMPARES.search, [*parts, final]))
            tests += [compared(part, line) for part in ([*parts, final] if joined else [last])]
            if end and not more:
                rules.append((tests, end[2]))
                tests = []
        elif end and not last and not tests:
            _check_rest(lines[position + 1 :], _PART_END, len(rules) + 1)
            return labelled_list([*rules, ([], end[2])], choices.positive)
        elif _COUNT.fullmatch(line.text):
            raise no_default(line)
        elif rules or tests or end or _COMPARES.search(line.text):
            raise line.unexpected("a test such as 'age > 36 AND' or 'age > 36: yes (12.0/1.0)'")
    raise no_default(lines[-1])


def _below(lines: Sequence[Line], heading: str) -> Sequence[Line]:
    """From the heading on, if there is one: Weka's run information stands above it."""
    RULE_LENGTH.check(max(len(line.text) for line in lines))
    starts = (i for i, line in enumerate(lines) if line.text.lower().startswith(heading))
    return lines[next(starts, 0) :]


def _check_rest(rest: Sequence[Line], rule: re.Pattern[str], rules: int) -> None:
    check_single(rest, re.compile(f"^(?:{rule.pattern})$"))
    for line in rest:
        if count := _COUNT.fullmatch(line.text):
            check_count(line, count[1] or "a number of", rules, "rules")
