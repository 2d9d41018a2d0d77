"""A series of exact numbers with positive weights, and its JSON."""

from collections.abc import Sequence
from dataclasses import dataclass

from ..core import document as doc
from ..core.document import Json
from ..core.errors import InputError, expect
from ..core.numbers import Exact, brief, counted, spell
from ..core.variables import names
from .proof import Codec

Column = str | int | None  # a name, or a number from 1 in a table that has no header
_COLUMNS = ("column", "weight_column")


@dataclass(frozen=True, repr=False)
class Series:
    """The columns say where the numbers were read from; nothing proved depends on them."""

    values: tuple[Exact, ...]
    weights: tuple[Exact, ...]
    column: Column = None
    weight_column: Column = None

    def __post_init__(self) -> None:
        expect(self.values, "there are no values to round")
        expect(
            len(self.weights) == len(self.values),
            f"each value takes one weight: {len(self.values):,} in all, not {len(self.weights):,}",
        )
        for row, weight in enumerate(self.weights, 1):
            if weight <= 0:
                raise InputError(f"row {row}: {not_positive(weight)}")

    @property
    def weighted(self) -> bool:
        return any(weight != 1 for weight in self.weights)

    def __repr__(self) -> str:
        noun = "weighted value" if self.weighted else "value"
        source = f" from the column {self.column!r}" if self.column else ""
        weights = f", with weights from {self.weight_column!r}," if self.weight_column else ""
        return f"a series of {counted(len(self.values), noun)}{source}{weights}"


def not_positive(weight: Exact) -> str:
    return f"the weight {brief(weight)} is not positive; raise it or drop the row"


def _read(value: Json) -> Series:
    doc.tag(value, "the subject", "type", ["series"])
    given = doc.fields(value, "the subject", ("type", "values"), ("weights", *_COLUMNS))
    values = _numbers(given["values"], "value")
    weights = _numbers(given["weights"], "weight") if "weights" in given else (1,) * len(values)
    column, weight_column = (_column(given[key]) if key in given else None for key in _COLUMNS)
    return Series(values, weights, column, weight_column)


def _write(series: Series) -> Json:
    columns = zip(_COLUMNS, (series.column, series.weight_column), strict=True)
    return {
        "type": "series",
        **{key: column for key, column in columns if column is not None},
        "values": _spelled(series.values),
        **({"weights": _spelled(series.weights)} if series.weighted else {}),
    }


def _numbers(value: Json, noun: str) -> tuple[Exact, ...]:
    items = enumerate(doc.array(value, f"the {noun}s"), 1)
    return tuple(doc.rational(item, f"{noun} {row}") for row, item in items)


def _spelled(numbers: Sequence[Exact]) -> list[str]:
    return list(map(spell, numbers))


def _column(value: Json) -> Column:
    if type(value) is not str:
        return doc.index(value, "a column that is not a name", 1, 2**31)
    return names([value], "column")[0]


SERIES = Codec(_read, _write)
