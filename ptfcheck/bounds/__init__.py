"""Searches for lower bounds and true optima. They make evidence; the kernel judges it."""
