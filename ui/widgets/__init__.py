"""Layout, controls, fields, the focus and the picture cache."""
