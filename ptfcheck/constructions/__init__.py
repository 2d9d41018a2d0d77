"""Polynomials whose sign computes a decision list."""
