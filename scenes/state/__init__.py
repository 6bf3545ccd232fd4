"""The user's work, as plain data. Nothing here draws."""
