"""The certificate format and its checkers: the only code that can say "verified"."""
