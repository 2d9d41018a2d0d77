"""One module for each kind of model, with `VERSION` and `read(body) -> Model`."""
