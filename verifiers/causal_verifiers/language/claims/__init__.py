"""From a completion to the claims that its reasoning makes.

    completion --passages--> sentences --wording--> words --clauses--> parses --scene--> queries
                                       --equations--> sums, probabilities and do-calculus
                                       --prose_numbers--> probabilities and changes in words

`stance` tells what is asserted from what is supposed, asked or quoted. Nothing here judges a claim.
"""

from causal_verifiers.language.claims.reader import ClaimReader

__all__ = ["ClaimReader"]
