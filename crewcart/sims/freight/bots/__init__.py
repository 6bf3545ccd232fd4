"""Freight's bots. They see what is on the screen, and press the five keys."""
