"""The words in which servers say that they stopped a reply before the model had finished it."""

_CUT_OFF = ("length", "model_length", "max_tokens", "max_output_tokens", "content_filter", "abort")


def is_cut_off(finish_reason: object) -> bool:
    return isinstance(finish_reason, str) and finish_reason.strip().lower() in _CUT_OFF
