"""Matched force: an investigation on the cart, as a screen and as a bench tab."""
