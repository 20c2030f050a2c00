"""What a pronoun stands for, given the subjects and objects of the clause before it."""

from causal_verifiers.errors import Unreadable
from causal_verifiers.language.question.choices import Choices
from causal_verifiers.language.question.spelling import looks_plural
from causal_verifiers.language.question.statements import (
    IT,
    LAST_OBJECT,
    LAST_PAIR,
    LAST_SUBJECT,
    LAST_TWO,
    THEY,
)
from causal_verifiers.queries.base import Names

PRONOUNS = frozenset([IT, THEY, LAST_SUBJECT, LAST_OBJECT, LAST_PAIR, LAST_TWO])


def referent(pronoun: str, subjects: Names, objects: Names, choices: Choices) -> Names:
    sides = [side for side in (subjects, objects) if side]
    fitting: dict[str, list[Names]] = {
        IT: [side for side in sides if len(side) == 1],
        THEY: [side for side in sides if len(side) > 1 or looks_plural(side[0])],
        LAST_TWO: [side for side in sides if len(side) == 2],
        LAST_SUBJECT: [subjects] if len(subjects) == 1 else [],
        LAST_OBJECT: [objects] if len(objects) == len(subjects) == 1 else [],
        LAST_PAIR: [subjects + objects] if len(subjects + objects) == 2 else [],
    }
    candidates = fitting[pronoun]
    if not candidates:
        raise Unreadable("It is not clear what the pronoun stands for. Name the variable.")
    reason = f"a pronoun may stand for {' and '.join(subjects)}, or for {' and '.join(objects)}"
    return choices.pick(candidates, reason, "doubt")
