"""Learned models: their file format, and exact prediction."""
