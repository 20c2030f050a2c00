"""The parts of evals/speed.py. Each run is a function that yields rows, and exits if an answer is wrong."""
