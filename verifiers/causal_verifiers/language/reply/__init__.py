"""From a completion to its final answer.

    completion --visible--> reply --slots--> the text in a box, a tag or after "Answer:"
                                  --clauses--> what the prose states, and how firmly

`final` chooses among these, and `forms` holds one reader for each form of answer. No reader sees
the right answer, each returns at most one, and knowing the premises never chooses between two, so no
completion is paid whichever answer is true.
"""

from causal_verifiers.language.reply.reading import AnswerReading
from causal_verifiers.language.reply.visible import visible_reply

__all__ = ["AnswerReading", "visible_reply"]
