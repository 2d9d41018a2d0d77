"""The fast exhaustive sweep. Only `engine` is for other packages to import."""
