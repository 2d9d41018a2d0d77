"""Arguments, progress and printing. No mathematics, and no heavy import at the top of a module."""
