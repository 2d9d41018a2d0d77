"""Build polynomial threshold functions, and check them exactly.

Only the names in `__all__` are public. They load on first use, so importing this is quick.
"""

import importlib
from typing import TYPE_CHECKING, Any

__version__ = "0.1.0"

if TYPE_CHECKING:
    from .api.checking import verify
    from .api.export import export, write_checker
    from .api.functions import function
    from .api.ptf import build, certify
    from .api.result import Result
    from .api.show import show
    from .core.errors import InputError, InternalError, LimitError, PtfcheckError
    from .core.figure import Figure
    from .core.functions import DecisionList, DecisionTree, TruthTable, oddmaxbit
    from .core.polynomial import Polynomial
    from .core.prefix import Block, PrefixForm

_EXPORTS = {
    "api.checking": ("verify",),
    "api.export": ("export", "write_checker"),
    "api.functions": ("function",),
    "api.ptf": ("build", "certify"),
    "api.result": ("Result",),
    "api.show": ("show",),
    "core.errors": ("InputError", "InternalError", "LimitError", "PtfcheckError"),
    "core.figure": ("Figure",),
    "core.functions": ("DecisionList", "DecisionTree", "TruthTable", "oddmaxbit"),
    "core.polynomial": ("Polynomial",),
    "core.prefix": ("Block", "PrefixForm"),
}

__all__ = [
    "Block",
    "DecisionList",
    "DecisionTree",
    "Figure",
    "InputError",
    "InternalError",
    "LimitError",
    "Polynomial",
    "PrefixForm",
    "PtfcheckError",
    "Result",
    "TruthTable",
    "build",
    "certify",
    "export",
    "function",
    "oddmaxbit",
    "show",
    "verify",
    "write_checker",
]


def __getattr__(name: str) -> Any:
    for module, names in _EXPORTS.items():
        if name in names:
            return getattr(importlib.import_module(f".{module}", __name__), name)
    raise AttributeError(f"module 'ptfcheck' has no attribute {name!r}")


def __dir__() -> list[str]:
    return sorted([*__all__, "__version__"])
