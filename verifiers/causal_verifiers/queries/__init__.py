"""The kinds of question. Importing a module here registers its query types."""

from causal_verifiers.queries import (  # noqa: F401
    adjustment,
    avoiding,
    composite,
    do_calculus,
    equivalence,
    front_door,
    identification,
    instruments,
    paths,
    quantities,
    roles,
    separation,
    structure,
)
