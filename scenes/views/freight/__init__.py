"""How Freight looks."""
