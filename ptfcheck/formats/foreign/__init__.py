"""Models as other tools print them."""
