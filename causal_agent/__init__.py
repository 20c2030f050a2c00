"""Everything with a model, a server or a terminal."""
