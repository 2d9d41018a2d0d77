"""Producers for discretization: rounding, fused classifiers and densities."""
