"""Refusals that quote the sentence which they are about."""

from causal_verifiers.errors import Unreadable
from causal_verifiers.language.question.sentence import Sentence

_LONGEST_QUOTATION = 300


def quoting(sentence: str, reason: str | Unreadable) -> Unreadable:
    if isinstance(reason, Unreadable) and "sentence" in reason.certificate:
        return reason
    shown = sentence if len(sentence) <= _LONGEST_QUOTATION else f"{sentence[:_LONGEST_QUOTATION]}..."
    stop = "" if shown.endswith(("?", ".")) else "."
    return Unreadable(f'Could not read "{shown}"{stop} {reason}', {"sentence": sentence})


def not_understood(sentence: Sentence) -> Unreadable:
    """Suggests forms that do work, of the kind that the sentence seems to be."""
    if sentence.words[-1:] == ("?",):
        forms = (
            '"Does A cause B?", "Are A and B independent given C?" or '
            '"Is {C} a valid adjustment set for the effect of A on B?"'
        )
    elif "%" in sentence.words or "probability" in sentence.words:
        forms = '"P(B=1 | A=1) = 0.7."'
    else:
        forms = '"A causes B and C.", "A -> B" or "U is unobserved."'
    return quoting(sentence.text, f"Try a form such as {forms}")
