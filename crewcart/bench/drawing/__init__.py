"""Force diagrams that pupils draw: the drawing, the moment that it is about, its check and its ghost."""
