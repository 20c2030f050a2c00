"""Has a model from `train` answer the rows that have no completion, on this machine."""

from collections.abc import Iterator

from causal_agent.batch.cases import read_question
from causal_agent.batch.columns import Chosen
from causal_agent.batch.rows import Record, Reply, Row, as_row
from causal_agent.batch.run.answering import unanswered, with_reply
from causal_agent.batch.run.chunks import in_chunks
from causal_agent.training.trained import LONGEST_QUESTION, TrainedModel

ROWS_AT_A_TIME = 512
_NO_TEXT = "The row has no question in words, which a trained model needs."
_TOO_LONG = f"The question has more than {LONGEST_QUESTION:,} tokens, the most that a trained model reads."


def answered_locally(records: Iterator[Record], model: TrainedModel, chosen: Chosen) -> Iterator[Row]:
    """The rows, in order, with their replies. The model sees the question alone, as it did in training."""
    for chunk in in_chunks(records, ROWS_AT_A_TIME):
        rows = list(map(as_row, chunk))
        questions: dict[int, str] = {}
        for place, row in enumerate(rows):
            if case := unanswered(row, chosen):
                if wording := read_question(case.prompt, case.problem).wording:
                    questions[place] = wording
                else:
                    rows[place] = row._replace(error=_NO_TEXT)
        for place, said in zip(questions, model.replies(list(questions.values())), strict=True):
            row = rows[place]
            rows[place] = (
                with_reply(row, Reply(model.name, *said), chosen) if said else row._replace(error=_TOO_LONG)
            )
        yield from rows
