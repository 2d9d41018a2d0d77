"""Each module here registers its commands with `cli.registry` when it is imported."""
