"""Build polynomial threshold functions, and check them exactly."""
