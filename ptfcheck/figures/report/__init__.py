"""One self-contained HTML page, from the audit or from certificates."""
