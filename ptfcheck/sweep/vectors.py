"""Vectors of eight integers for numba, which LLVM maps to whatever the processor has.

Spelling vectors out is quicker to compile than waiting for LLVM to find them, and never falls back
to scalars unnoticed. Arithmetic wraps round, and no index is checked.
"""

import operator
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.extending import lower_builtin, models, register_model, type_callable

LANES = 8
Vector = Any


class _Vector(types.Type):  # type: ignore[misc]
    def __init__(self, lane: Any) -> None:
        self.lane = lane
        super().__init__(f"vector({lane})")


class _Model(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, vector: _Vector) -> None:
        super().__init__(manager, vector, ir.VectorType(ir.IntType(vector.lane.bitwidth), LANES))


register_model(_Vector)(_Model)


def _operation(
    result: Callable[..., Any], *kinds: Any, spelt: Any = None
) -> Callable[[Callable[..., Any]], Any]:
    """Make `emit(builder, *values)` callable from numba, with these kinds of argument.

    `result` maps the arguments' types to the result's. An array arrives as its data pointer.
    """

    def register(emit: Callable[..., Any]) -> Any:
        def typer(*given: Any) -> Any:
            fits = len(given) == len(kinds) and all(map(isinstance, given, kinds))
            return result(*given) if fits else None

        def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
            plain = [
                context.make_array(kind)(context, builder, value).data
                if isinstance(kind, types.Array)
                else value
                for kind, value in zip(signature.args, values, strict=True)
            ]
            made = emit(builder, *plain)
            return context.get_dummy_value() if made is None else made

        # numba reads the number of arguments from the typer's signature.
        typers = (lambda a: typer(a), lambda a, b: typer(a, b), lambda a, b, c: typer(a, b, c))
        type_callable(spelt or emit)(lambda context: typers[len(kinds) - 1])
        lower_builtin(spelt or emit, *kinds)(lower)
        return emit

    return register


def _first(first: Any, *rest: Any) -> Any:
    return first


def _of_array(array: Any, *rest: Any) -> Any:
    return _Vector(array.dtype)


def _constant(lane: Any, values: Any) -> Any:
    return ir.Constant(ir.VectorType(lane, LANES), list(values))


def _shuffle(builder: Any, a: Any, b: Any, lanes: Any) -> Any:
    return builder.shuffle_vector(a, b, _constant(ir.IntType(32), lanes))


def _partners(builder: Any, a: Any, bit: int) -> Any:
    return _shuffle(builder, a, a, [i ^ bit for i in range(LANES)])


def _lesser(builder: Any, a: Any, b: Any) -> Any:
    return builder.select(builder.icmp_signed("<", a, b), a, b)


def _repeat(builder: Any, lane: Any, value: Any) -> Any:
    fit = builder.trunc if value.type.width > lane.width else builder.sext
    zeros = _constant(lane, [0] * LANES)
    first = builder.insert_element(zeros, fit(value, lane), ir.IntType(32)(0))
    return _shuffle(builder, first, first, [0] * LANES)


def _address(builder: Any, data: Any, at: Any) -> Any:
    return builder.bitcast(
        builder.gep(data, [at]), ir.VectorType(data.type.pointee, LANES).as_pointer()
    )


@_operation(_of_array, types.Array, types.Integer)
def load(builder: Any, data: Any, at: Any) -> Any:
    return builder.load(_address(builder, data, at), align=1)


@_operation(lambda *given: types.none, types.Array, types.Integer, _Vector)
def store(builder: Any, data: Any, at: Any, a: Any) -> None:
    builder.store(a, _address(builder, data, at), align=1)


@_operation(_of_array, types.Array, types.Integer)
def splat(builder: Any, data: Any, value: Any) -> Any:
    """The value in every lane, in the array's type."""
    return _repeat(builder, data.type.pointee, value)


for _spelt, _name in (
    (operator.add, "add"),
    (operator.sub, "sub"),
    (operator.lshift, "shl"),
    (operator.and_, "and_"),
    (operator.xor, "xor"),
):
    _operation(_first, _Vector, _Vector, spelt=_spelt)(getattr(ir.IRBuilder, _name))

lesser = _operation(_first, _Vector, _Vector)(_lesser)


@_operation(lambda a: types.int64, _Vector)
def least(builder: Any, a: Any) -> Any:
    for bit in (4, 2, 1):
        a = _lesser(builder, a, _partners(builder, a, bit))
    return builder.sext(builder.extract_element(a, ir.IntType(32)(0)), ir.IntType(64))


@_operation(_first, _Vector, _Vector, types.Integer)
def choose(builder: Any, a: Any, b: Any, bits: Any) -> Any:
    """Lane i of b where bit i is set, and else of a."""
    lane = a.type.element
    own = _constant(lane, [1 << i for i in range(LANES)])
    chosen = builder.icmp_signed("==", builder.and_(_repeat(builder, lane, bits), own), own)
    return builder.select(chosen, b, a)


@_operation(_first, _Vector)
def values_01(builder: Any, a: Any) -> Any:
    """From the coefficients of a polynomial in three variables to its values."""
    zeros = _constant(a.type.element, [0] * LANES)
    for bit in (1, 2, 4):
        without = [i ^ bit if i & bit else LANES for i in range(LANES)]
        a = builder.add(a, _shuffle(builder, a, zeros, without))
    return a


@_operation(_first, _Vector)
def values_pm1(builder: Any, a: Any) -> Any:
    """The same in the basis pm1."""
    for bit in (1, 2, 4):
        other = _partners(builder, a, bit)
        halves = [LANES + i if i & bit else i for i in range(LANES)]
        a = _shuffle(builder, builder.add(other, a), builder.sub(other, a), halves)
    return a


@_operation(lambda word: types.int64, types.Integer)
def ones(builder: Any, word: Any) -> Any:
    """The number of set bits in a 64-bit word."""
    return builder.ctpop(word)


@_operation(lambda flag: types.boolean, types.Array)
def raised(builder: Any, data: Any) -> Any:
    """Whether another thread has set the array's first entry."""
    flag = builder.load_atomic(data, "monotonic", data.type.pointee.width // 8)
    return builder.icmp_signed("!=", flag, flag.type(0))
