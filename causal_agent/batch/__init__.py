"""Checks files of answers, a row at a time: formats yield rows, `check_row` judges, `Summary` counts."""
