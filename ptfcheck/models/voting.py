"""The halving algorithm's hypothesis: a vote among the lists that fit the examples so far."""

from itertools import combinations, product

import numpy as np

from ..compiled.jit import allocating
from ..core.functions import Classes, DecisionList
from ..core.limits import Limit
from ..core.variables import Condition, Names
from .features import monomial_count
from .winnow_loops import Array

LISTS = Limit("lists for the halving algorithm", 2**25)
_LENGTH = Limit("rules in a list for the halving algorithm", 1000)


class Voters:
    """Lists of `length` rules, each of 1 to `width` literals. A repeated rule makes a shorter list.

    A list is a number with one digit for each rule, the first rule lowest, and above them a bit
    for the default. A digit is twice its condition's position, plus 1 for the output +1.
    """

    def __init__(self, n: int, width: int, length: int) -> None:
        self.n, self.width = n, min(width, n)
        self.length = length if self.width else 0
        mend = "lower the length or the width, or use another algorithm"
        _LENGTH.check(self.length, mend)
        self.total = 2 * (2 * monomial_count(n, width, signs=2) - 2) ** self.length
        LISTS.check(self.total, mend)
        self.lists: Array = np.arange(self.total, dtype=np.uint32)
        self._conditions: list[Condition] = [
            literals
            for size in range(1, self.width + 1 if self.length else 0)
            for chosen in combinations(range(1, n + 1), size)
            for literals in product(*((v, -v) for v in chosen))
        ]
        padded = [c + c[:1] * (self.width - len(c)) for c in self._conditions]
        literals = np.array(padded, np.int32).reshape(len(padded), self.width)
        self._columns, self._wanted = np.abs(literals) - 1, literals > 0

    def votes(self, x: Array) -> Array:
        """Each list's output."""
        return _outputs(self.lists, (x[self._columns] == self._wanted).all(axis=1), self.length)

    def sign(self, x: Array) -> int:
        """The majority's output, or 0 in a tie."""
        return int(np.sign(self.votes(x).sum()))

    def member(
        self, position: int, variables: Names, classes: Classes | None = None
    ) -> DecisionList:
        number, conditions, outputs = int(self.lists[position]), [], []
        for _ in range(self.length):
            number, digit = divmod(number, 2 * len(self._conditions))
            conditions.append(self._conditions[digit // 2])
            outputs.append(2 * (digit % 2) - 1)
        return DecisionList(variables, tuple(conditions), tuple(outputs), 2 * number - 1, classes)


@allocating
def _outputs(lists: Array, holds: Array, length: int) -> Array:
    found = np.empty(len(lists), np.int8)
    base = 2 * len(holds)
    for i in range(len(lists)):
        number = np.int64(lists[i])
        for _ in range(length):
            if holds[number % base // 2]:
                break
            number //= base
        found[i] = 2 * (number % 2) - 1
    return found
