"""Winnow's hypothesis, over monomials or over modified decision lists."""

from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from ...core import document as doc
from ...core import progress
from ...core.document import Json
from ...core.numbers import spell
from ...core.polynomial import Polynomial
from ..features import FAMILIES
from ..two_classes import TwoClassModel, read_body
from ..weights import EXPONENT, Weights
from ..winnow_loops import Array

VERSION = 1


@dataclass(frozen=True)
class WinnowModel(TwoClassModel):
    kind: ClassVar[str] = "winnow"
    weights: Weights

    @property
    def polynomial(self) -> Polynomial:
        return self.weights.polynomial(self.columns)

    def signs(self, matrix: Array) -> list[int]:
        return [self.weights.sign(x) for x in progress.track(matrix, "predicting", len(matrix))]

    def parameters(self) -> dict[str, Json]:
        return {
            "features": self.weights.features.name,
            "degree": self.weights.features.degree,
            "ratio": spell(self.weights.ratio),
            "exponents": self.weights.exponents.tolist(),
        }


def read(body: Json) -> WinnowModel:
    heading, given = read_body(body, ("features", "degree", "ratio", "exponents"))
    n, most = len(heading.columns), EXPONENT.most
    family = FAMILIES[doc.tag(given, "the model", "features", FAMILIES)]
    features = family(n, doc.index(given["degree"], "the degree", 0, n))
    listed = doc.array(given["exponents"], "the exponents", features.size)
    exponents = np.array([doc.index(e, "an exponent", -most, most) for e in listed], np.int32)
    ratio = doc.rational(given["ratio"], "the ratio")
    return WinnowModel(heading, Weights(features, ratio, exponents))
