"""Simulated tables, as CSV text."""

import numpy as np


def csv_of(**columns):
    rows = zip(*columns.values(), strict=True)
    return "".join(",".join(map(str, row)) + "\n" for row in [columns, *rows])


class Dice:
    def __init__(self, rows=2000, seed=0):
        self.rows, self.random = rows, np.random.default_rng(seed)

    def noise(self):
        return self.random.normal(size=self.rows)

    def coin(self, log_odds=0):
        return 1 * (self.random.logistic(size=self.rows) < log_odds)
