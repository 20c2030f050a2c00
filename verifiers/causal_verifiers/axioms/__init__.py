"""Graph criteria, one to a file, as plain functions of a graph."""
