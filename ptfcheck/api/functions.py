"""Whatever a user offers as a function."""

import os
from typing import Any

from ..constructions.trees import tree_to_list
from ..core.errors import InputError
from ..core.files import FilePath
from ..core.functions import DecisionList, DecisionTree, Function
from ..formats.functions import read_function

FunctionLike = Function | FilePath


def function(
    source: FunctionLike | Any,
    *,
    format: str | None = None,
    positive: str | None = None,
    target: str | int | None = None,
) -> Function:
    """A function from a family's spelling, a file, or the text of a list.

    >>> function("majority:3"), function("if a then +1 else -1")
    (<majority on 3 variables>, <a decision list of 1 rule on 1 variable>)
    """
    if isinstance(source, Function):
        return source
    if isinstance(source, str | os.PathLike):
        return read_function(source, format=format, positive=positive, target=target)
    raise InputError(f"a {type(source).__name__} is not a function that ptfcheck can read")


def as_list(f: Function, purpose: str) -> DecisionList:
    """The list itself, or the list that equals a tree."""
    if isinstance(f, DecisionTree):
        return tree_to_list(f)
    if isinstance(f, DecisionList):
        return f
    raise InputError(
        f"{purpose} needs a decision list or a tree, and this is {f}; least-degree and "
        "least-weight find a polynomial for it, and certify checks one of yours"
    )
