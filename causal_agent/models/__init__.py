"""Language models: where one is served, how it is called, and the loop that checks its answers."""
