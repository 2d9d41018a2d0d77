"""Write a polynomial as text or as LaTeX."""

import re
from collections.abc import Iterable

from ..core.numbers import spell
from ..core.polynomial import Polynomial
from .text import quoted

_LATEX = {
    **{sign: "\\" + sign for sign in "#$%&_{}"},
    "\\": r"\textbackslash{}",
    "^": r"\textasciicircum{}",
    "~": r"\textasciitilde{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    "≤": r"$\le$",
    "≥": r"$\ge$",
}


def polynomial_text(p: Polynomial) -> str:
    """What `parse_polynomial` reads back.

    >>> print(polynomial_text(Polynomial(("a", "b c"), {(): 1, (1, 2): -3})), end="")
    # basis: 01
    1 - 3*a*"b c"
    """
    terms = signed_terms(p, [quoted(name) for name in p.variables], "*")
    return "\n".join([f"# basis: {p.basis}", *_wrapped(terms, 100), ""])


def polynomial_latex(p: Polynomial) -> str:
    """An amsmath display."""
    terms = signed_terms(p, [_latex_variable(name) for name in p.variables], r"\,")
    body = " \\\\\n  & ".join(_wrapped(terms, 100))
    return f"% basis: {p.basis}\n\\begin{{align*}}\np ={{}} & {body}\n\\end{{align*}}\n"


def latex_text(text: str) -> str:
    """Text that LaTeX prints, and does not run."""
    return "".join(_LATEX.get(character, character) for character in text)


def signed_terms(p: Polynomial, names: list[str], times: str) -> list[str]:
    found: list[str] = []
    for monomial, c in p.terms:
        number = [] if abs(c) == 1 and monomial else [spell(abs(c))]
        sign = ("- " if c < 0 else "+ ") if found else "-" * (c < 0)
        found.append(sign + times.join([*number, *(names[v - 1] for v in monomial)]))
    return found or ["0"]


def _latex_variable(name: str) -> str:
    match = re.fullmatch(r"([A-Za-z])([0-9]*)", name)
    if match:
        return f"{match[1]}_{{{match[2]}}}" if match[2] else name
    return rf"[\text{{{latex_text(name)}}}]"


def _wrapped(terms: Iterable[str], width: int) -> list[str]:
    """Lines that break between terms only."""
    lines: list[str] = []
    for term in terms:
        if lines and len(lines[-1]) + len(term) < width:
            lines[-1] += " " + term
        else:
            lines.append(term)
    return lines
