"""The ways of asserting that questions do not use. Importing a file adds its rules."""

from causal_verifiers.language.claims.constructions import (  # noqa: F401
    blocking,
    frames,
    graphs,
    relatives,
    routes,
    structure,
    values,
)
