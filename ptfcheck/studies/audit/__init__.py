"""The statements of the two sources, each with a check that runs ptfcheck's own code."""
