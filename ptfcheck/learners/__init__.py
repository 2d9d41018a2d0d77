"""Learners of parities and decision lists. They produce; the kernel decides."""
