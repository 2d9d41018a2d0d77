"""The fast engine against plain integers, Minimum for Minimum."""

from hypothesis import given, settings
from hypothesis import strategies as st

from ptfcheck.kernel.plain import PlainEngine
from ptfcheck.sweep.engine import FastEngine

from .. import strategies


def agree(f, p, free):
    assert sorted(FastEngine(2).minima(f, p, free)) == list(PlainEngine().minima(f, p, free))


@settings(max_examples=300)
@given(strategies.functions(), st.sampled_from([2, 31, 64, 200]), st.data())
def test_small_problems(f, bits, data):
    p = data.draw(strategies.polynomials(f.variables, st.integers(-(2**bits), 2**bits)))
    agree(f, p, data.draw(st.integers(0, len(f.variables))))
