"""Reads a causal question in English into a Problem, or refuses and names the sentence.

layout.py cuts the text into sentences. constructions/ says what each can mean, in the terms of
statements.py. discourse.py adds the statements up, and reader.py compares the readings.
"""
