"""Arguments and options that mean the same in every command."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

_FUNCTION_HELP = (
    "A file, or `oddmaxbit:K`, `random:K:SEED`, `parity:K`, `majority:K` or `table:N:HEX`."
)

FunctionSource = Annotated[str, Argument(metavar="FUNCTION", help=_FUNCTION_HELP)]
Data = Annotated[Path, Argument(metavar="DATA", help="A table, such as a CSV file.")]
AsJson = Annotated[bool, Option("--json", help="Print one JSON object a line.")]
Certificate = Annotated[
    Path | None, Option("--output", "-o", metavar="FILE", help="Write the certificate here.")
]
Output = Annotated[
    Path | None, Option("--output", "-o", metavar="FILE", help="Write to this file.")
]
ModelFile = Annotated[Path | None, Option("--model", metavar="FILE", help="Save the model here.")]
Plot = Annotated[Path | None, Option("--plot", metavar="FILE", help="Draw a PNG, SVG or PDF.")]
Format = Annotated[
    str | None, Option("--format", help="The form of the function's file, if not recognised.")
]
Positive = Annotated[
    str | None, Option("--positive", metavar="CLASS", help="The class that is +1.")
]
Target = Annotated[
    str | None, Option("--target", metavar="C", help="The label's column, or the output of a PLA.")
]
Column = Annotated[str | None, Option("--column", metavar="C", help="A column's name or number.")]
Header = Annotated[
    bool | None, Option("--header/--no-header", help="Whether the table's first row holds names.")
]
Basis = Annotated[
    str | None, Option("--basis", metavar="01|pm1", help="With pm1, a variable is 1 - 2x.")
]
Method = Annotated[
    str, Option("--method", metavar="auto|exhaustive|structural", help="How to check a sign.")
]
Threads = Annotated[
    int | None, Option("--threads", metavar="N", help="Threads for a sweep; all cores by default.")
]
Checkpoint = Annotated[
    Path | None, Option("--checkpoint", metavar="FILE", help="Save a sweep here, and resume it.")
]
Scheduler = Annotated[
    str | None,
    Option("--scheduler", metavar="ADDRESS", help="Sweep on a Dask cluster, or `local`."),
]
Seed = Annotated[int, Option("--seed", metavar="N", help="The seed of the random choices.")]
TimeLimit = Annotated[
    float, Option("--time-limit", metavar="SECONDS", help="When to stop searching.")
]
