"""The kinds of question. Importing a module here registers its query types."""
from causal_verifiers.queries import adjustment as adjustment
from causal_verifiers.queries import composite as composite
from causal_verifiers.queries import equivalence as equivalence
from causal_verifiers.queries import paths as paths
from causal_verifiers.queries import quantities as quantities
from causal_verifiers.queries import roles as roles
from causal_verifiers.queries import separation as separation
from causal_verifiers.queries import structure as structure
from causal_verifiers.queries import front_door as front_door
from causal_verifiers.queries import instruments as instruments
from causal_verifiers.queries import identification as identification
from causal_verifiers.queries import do_calculus as do_calculus
