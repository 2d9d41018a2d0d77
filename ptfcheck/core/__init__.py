"""Immutable values: functions, polynomials, exact numbers, errors and limits."""
