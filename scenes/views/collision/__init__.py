"""The pictures of the collision lab."""
