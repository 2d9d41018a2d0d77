"""Rows of numeric data as JSON: the subject of a fitted classifier or density."""

from dataclasses import dataclass
from functools import cache

from ..core import document as doc
from ..core.document import Json
from ..core.errors import expect
from ..core.numbers import Exact, counted, spell
from ..core.variables import Names, names
from .proof import Codec

Entry = tuple[Exact, ...]  # one number, a sequence of several, or none where the value is missing
_SHOWN = 8


@dataclass(frozen=True, repr=False)
class Feature:
    name: str
    columns: Names  # of the user's table; a sequence may be spread over several
    entries: tuple[Entry, ...]


@dataclass(frozen=True, repr=False)
class Labels:
    column: str | None
    classes: Names  # of -1 and of +1
    signs: tuple[int, ...]


@dataclass(frozen=True, repr=False)
class Weights:
    column: str | None
    values: tuple[Exact, ...]


@dataclass(frozen=True, repr=False)
class Rows:
    features: tuple[Feature, ...]
    labels: Labels | None = None
    given_weights: Weights | None = None

    def __post_init__(self) -> None:
        expect(self.features and len(self), "the data needs a feature and a row")
        names((feature.name for feature in self.features), "feature")
        lengths = {len(self.weights), *(len(feature.entries) for feature in self.features)}
        lengths |= {len(self.labels.signs)} if self.labels else set()
        expect(len(lengths) == 1, "the features, labels and weights differ in their number of rows")
        expect(min(self.weights) >= 0, "a weight cannot be negative")
        expect(any(self.weights), "every weight is zero; at least one must be positive")

    def __len__(self) -> int:
        return len(self.features[0].entries)

    def __repr__(self) -> str:
        rows = counted(len(self), "weighted row" if self.given_weights else "row")
        return f"{rows} of {counted(len(self.features), 'feature')}"

    def described(self) -> str:
        """With the columns that were read, since a certificate chooses those for itself."""
        columns = [name for feature in self.features for name in feature.columns]
        shown = ", ".join(map(repr, columns[:_SHOWN])) + ", ..." * (len(columns) > _SHOWN)
        parts = [f"from {shown}"]
        if self.labels and self.labels.column:
            parts.append(f"labelled by {self.labels.column!r}")
        if self.given_weights and self.given_weights.column:
            parts.append(f"weighted by {self.given_weights.column!r}")
        if idle := self.weights.count(0):
            parts.append(f"{idle:,} of weight 0")
        return f"{self} ({'; '.join(parts)})"

    @property
    def weights(self) -> tuple[Exact, ...]:
        return self.given_weights.values if self.given_weights else (1,) * len(self)


def read_numbers(value: Json, what: str, length: int | None = None) -> tuple[Exact, ...]:
    items = [doc.text(item, f"each of {what}") for item in doc.array(value, what, length)]
    numbers = {item: doc.rational(item, what) for item in dict.fromkeys(items)}
    return tuple([numbers[item] for item in items])


def _read(value: Json) -> Rows:
    doc.tag(value, "the subject", "type", ["rows"])
    top = doc.fields(value, "the subject", ("type", "features"), ("labels", "weights"))
    labels = weights = None
    if "labels" in top:
        given = doc.fields(top["labels"], "the labels", ("column", "classes", "signs"))
        signs = tuple(doc.index(s, "a sign", -1, 1) for s in doc.array(given["signs"], "the signs"))
        expect(0 not in signs, "a sign is -1 or 1")
        classes = names(doc.array(given["classes"], "the classes", 2), "class")
        labels = Labels(_column(given["column"]), classes, signs)
    if "weights" in top:
        given = doc.fields(top["weights"], "the weights", ("column", "values"))
        weights = Weights(_column(given["column"]), read_numbers(given["values"], "the weights"))
    return Rows(tuple(map(_feature, doc.array(top["features"], "the features"))), labels, weights)


def _column(value: Json) -> str | None:
    return None if value is None else names([value], "column")[0]


def _feature(value: Json) -> Feature:
    given = doc.fields(value, "a feature", ("name", "columns", "values"))
    columns = names(doc.array(given["columns"], "a feature's columns"), "column")
    expect(columns, "a feature needs a column")
    number = cache(lambda spelling: doc.rational(spelling, "a feature's value"))

    def entry(item: Json) -> Entry:
        if type(item) is str:
            return (number(item),)
        items = [] if item is None else doc.array(item, "a feature's value that is no string")
        return tuple([number(doc.text(x, "a feature's value")) for x in items])

    entries = tuple(map(entry, doc.array(given["values"], "a feature's values")))
    return Feature(doc.text(given["name"], "a feature's name"), columns, entries)


def _write(rows: Rows) -> Json:
    def entry(numbers: Entry) -> Json:
        return spell(numbers[0]) if len(numbers) == 1 else list(map(spell, numbers)) or None

    found: dict[str, Json] = {"type": "rows"}
    found["features"] = [
        {"name": f.name, "columns": list(f.columns), "values": list(map(entry, f.entries))}
        for f in rows.features
    ]
    if labels := rows.labels:
        classes, signs = list(labels.classes), list(labels.signs)
        found["labels"] = {"column": labels.column, "classes": classes, "signs": signs}
    if weights := rows.given_weights:
        found["weights"] = {"column": weights.column, "values": list(map(spell, weights.values))}
    return found


ROWS = Codec(_read, _write)
