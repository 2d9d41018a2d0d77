"""Text in and out: functions, polynomials and tables."""
