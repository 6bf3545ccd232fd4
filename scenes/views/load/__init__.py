"""How the load lab looks."""
