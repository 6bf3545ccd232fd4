"""How the night shift looks."""
