"""What the packages with numba loops share: how they are compiled, and vectors."""
