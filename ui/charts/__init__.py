"""Graphs, tables and the force diagram."""
