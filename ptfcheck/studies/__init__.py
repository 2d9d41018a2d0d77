"""The papers' claims as checks, and seeded experiments."""
