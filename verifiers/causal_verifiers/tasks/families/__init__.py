"""Every task, by name. A name with a plus sign is a question that takes two axioms."""

from causal_verifiers.tasks.drafts import Task
from causal_verifiers.tasks.families import equivalence, identification, numbers, separation, structure

TASKS: dict[str, Task] = (
    structure.TASKS | separation.TASKS | identification.TASKS | equivalence.TASKS | numbers.TASKS
)
