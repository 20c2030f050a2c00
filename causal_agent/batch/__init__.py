"""Checks files of answers.

    readers --rows--> run (model, workers, journal) --checked rows--> writers
                       |--tally--> report

`columns` finds the question, the reply and the label in a row, and `checking` judges them.
"""
