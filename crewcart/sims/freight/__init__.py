"""Freight: a crew of one to four brings a loose load along a route."""
