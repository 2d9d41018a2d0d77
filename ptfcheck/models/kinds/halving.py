"""The lists that survive the halving algorithm, which predict by majority."""

from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from ...core import document as doc
from ...core import progress
from ...core.document import Json
from ...core.errors import expect
from ..two_classes import TwoClassModel, read_body
from ..voting import Voters
from ..winnow_loops import Array

VERSION = 1


@dataclass(frozen=True)
class HalvingModel(TwoClassModel):
    kind: ClassVar[str] = "halving"
    voters: Voters

    def signs(self, matrix: Array) -> list[int]:
        return [self.voters.sign(x) for x in progress.track(matrix, "predicting", len(matrix))]

    def parameters(self) -> dict[str, Json]:
        voters = self.voters
        return {"width": voters.width, "length": voters.length, "lists": voters.lists.tolist()}


def read(body: Json) -> HalvingModel:
    heading, given = read_body(body, ("width", "length", "lists"))
    n = len(heading.columns)
    width = doc.index(given["width"], "the width", 0, n)
    voters = Voters(n, width, doc.index(given["length"], "the length", 0, 2**31))
    listed = doc.array(given["lists"], "the lists")
    lists = np.array([doc.index(i, "a list", 0, voters.total - 1) for i in listed], np.uint32)
    expect(listed and (lists[:-1] < lists[1:]).all(), "the lists must be increasing, and not none")
    voters.lists = lists
    return HalvingModel(heading, voters)
