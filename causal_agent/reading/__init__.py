"""Reads, with a model's help, a question that the grammar refuses.

The model only restates. premises.py, names.py, question.py and numbers.py each ask it small things, and
keep every way of taking its replies. reader.py has the grammar solve each way, and compares the answers.
"""
