"""Learners for decision lists (Klivans and Servedio 2006, sections 1.2, 3, 4.1 and 4.4)."""
