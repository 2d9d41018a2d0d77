"""Read, produce, verify: one function for each command."""
