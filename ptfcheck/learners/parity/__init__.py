"""Parities over GF(2): section 6 of Klivans and Servedio (2006)."""
