"""One module for each kind of certificate; `least_weight.py` checks the kind `least-weight`."""

import importlib
import pkgutil

from ...core.errors import expect
from ..proof import Kind


def names() -> list[str]:
    return sorted(module.name.replace("_", "-") for module in pkgutil.iter_modules(__path__))


def named(name: str) -> Kind:
    expect(name in names(), f"the kind {name!r:.60} is not one of: {', '.join(names())}")
    kind: Kind = importlib.import_module(f".{name.replace('-', '_')}", __name__).KIND
    return kind
