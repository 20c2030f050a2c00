"""A graph from a model's knowledge (`proposal`), and a graph tested against data (`checking`)."""
