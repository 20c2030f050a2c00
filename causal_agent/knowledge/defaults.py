"""The defaults and limits of questions. The command line reads them without loading numpy."""

LIMIT = 10  # links or chains in an answer
CITATIONS = 3  # for each link
FOLLOWING_STEPS = 3
CHAIN_STEPS = 4
MOST_STEPS = 6

# Of a neighbourhood.
DEPTH = 2
SIZE = 24
MOST_TOPICS = 200
