"""Checked rows out.

A run appends them to a file of lines (`lines`). That file is the output if JSON Lines were asked for.
Otherwise `output` converts it at the end, once every column is known.
"""
