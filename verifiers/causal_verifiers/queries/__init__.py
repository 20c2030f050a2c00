"""The kinds of question. Importing a module here registers its query types."""
from causal_verifiers.queries import quantities as quantities
from causal_verifiers.queries import equivalence as equivalence
