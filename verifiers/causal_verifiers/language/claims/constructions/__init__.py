"""The ways of asserting that questions do not use. Importing a file adds its rules."""

from causal_verifiers.language.claims.constructions import (  # noqa: F401
    blocking,
    ellipsis,
    frames,
    graphs,
    membership,
    on_paths,
    relatives,
    routes,
    structure,
    values,
)
