"""Labelled examples on binary variables."""

from dataclasses import dataclass

from .errors import expect
from .functions import Classes, output
from .numbers import counted, integer
from .variables import Names, names


@dataclass(frozen=True, repr=False)
class Examples:
    """Rows in the order given. They may repeat, and contradict each other.

    >>> data = Examples(("a", "b"), (0b01, 0b11), (-1, +1))
    >>> data, data.point(0)
    (<2 examples on 2 variables>, (1, 0))
    """

    variables: Names
    rows: tuple[int, ...]  # bit v - 1 of a row is variable v
    labels: tuple[int, ...]  # each -1 or +1
    classes: Classes = ("-1", "+1")  # the user's names for -1 and +1
    target: str | None = None  # the name of the label's column, if it had one

    def __post_init__(self) -> None:
        plain = {
            "variables": names(self.variables),
            "rows": tuple([integer(row, "a row") for row in self.rows]),
            "labels": tuple(map(output, self.labels)),
            "classes": names(tuple(self.classes), "class"),
        }
        for field, value in plain.items():
            object.__setattr__(self, field, value)
        n = len(self.variables)
        expect(self.rows, "there are no examples")
        expect(len(self.rows) == len(self.labels), "each row needs one label")
        expect(
            min(self.rows) >= 0 and max(self.rows).bit_length() <= n,
            f"a row has a bit beyond the {counted(n, 'variable')}",
        )
        expect(len(self.classes) == 2, "there must be two classes: the one for -1, then for +1")
        if self.target is not None:
            names((*self.variables, self.target), "column")

    def __len__(self) -> int:
        return len(self.rows)

    def point(self, row: int) -> tuple[int, ...]:
        """The input in the row at this position, from 0."""
        n = len(self.variables)
        return tuple(map(int, f"{self.rows[row] | 1 << n:b}"[:0:-1]))

    @property
    def size(self) -> str:
        return f"{counted(len(self), 'example')} on {counted(len(self.variables), 'variable')}"

    def __str__(self) -> str:
        """For statements: which column is the label decides what they mean."""
        column = "an unnamed column" if self.target is None else f"the column {self.target!r}"
        return f"{self.size}, labelled by {column}"

    def __repr__(self) -> str:
        return f"<{self.size}>"
