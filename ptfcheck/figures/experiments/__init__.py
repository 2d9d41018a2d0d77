"""One module for each experiment, with `draw(study) -> Figure`."""
