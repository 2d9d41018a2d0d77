"""One module for each seeded experiment, with `run(seed, quick) -> Study`."""

import importlib
import pkgutil

from ...core.errors import expect
from ..study import Study


def names() -> list[str]:
    return sorted(module.name.replace("_", "-") for module in pkgutil.iter_modules(__path__))


def experiment(name: str, *, seed: int = 0, quick: bool = False) -> Study:
    """Run an experiment. What it reports is observed, not proved; `quick` uses small sizes."""
    expect(name in names(), f"the experiment is one of: {', '.join(names())}")
    expect(seed >= 0, "the seed cannot be negative")
    study: Study = importlib.import_module(f".{name.replace('-', '_')}", __name__).run(seed, quick)
    return study
