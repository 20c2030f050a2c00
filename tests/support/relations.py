"""Extracted relations in a form that a test can spell out."""


def in_words(text, relations):
    """Each as "cause -> effect", or with "-|" if it prevents, and then its marks."""
    return [
        " ".join(
            [text[slice(*it.cause)], "->" if it.sign > 0 else "-|", text[slice(*it.effect)]]
            + [mark for mark in ("negated", "possible", "purpose") if getattr(it, mark)]
        )
        for it in relations
    ]
