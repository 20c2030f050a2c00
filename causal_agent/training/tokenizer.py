"""The tokenizer: each word or fixed phrase of the template is a token, and names go by character."""

import re
from typing import Any

from causal_agent.training.lessons import ANSWER, NAME_CHARACTERS
from causal_agent.training.walks import WORDS

CONTEXT = 2048  # tokens of a question and its reply, half for each
PAD, START, END, UNKNOWN = "<pad>", "<s>", "</s>", "<unk>"
_PHRASES = (
    *(" causes", " cause", " Does", " Are", " and", " d-separated", " given", " on"),
    " satisfy the back-door criterion for the effect of",
    *(ANSWER, " yes", " no"),
    *WORDS,
)
# A name's first character carries the space before it, so no token is spent on a space.
_CHARACTERS = [space + character for character in NAME_CHARACTERS for space in (" ", "")]
VOCABULARY = (PAD, START, END, UNKNOWN, *".,?}", " {", *_PHRASES, *_CHARACTERS)
# The model knows nothing of turns or instructions: it reads the last message alone.
_CHAT_TEMPLATE = "{{ bos_token }}{{ messages[-1]['content'] }}"


def build_tokenizer() -> Any:
    from tokenizers import Regex, Tokenizer, decoders, models, normalizers, pre_tokenizers, processors
    from transformers import PreTrainedTokenizerFast

    ids = {token: place for place, token in enumerate(VOCABULARY)}
    tokenizer = Tokenizer(models.WordLevel(ids, unk_token=UNKNOWN))
    tokenizer.normalizer = normalizers.Sequence(
        [
            normalizers.Replace(Regex(r"\{(?=\w)"), "{ "),
            normalizers.Replace(Regex(r"\s+"), " "),
            normalizers.Strip(),
            normalizers.Prepend(" "),
        ]
    )
    phrases = [re.escape(phrase) + (r"\b" if phrase[-1].isalpha() else "") for phrase in _PHRASES]
    tokenizer.pre_tokenizer = pre_tokenizers.Split(Regex("|".join([*phrases, " ?."])), "isolated")
    tokenizer.post_processor = processors.TemplateProcessing(
        single=f"{START} $A", special_tokens=[(START, ids[START])]
    )
    tokenizer.decoder = decoders.Fuse()
    return PreTrainedTokenizerFast(
        tokenizer_object=tokenizer,
        pad_token=PAD,
        bos_token=START,
        eos_token=END,
        unk_token=UNKNOWN,
        padding_side="left",
        chat_template=_CHAT_TEMPLATE,
        model_input_names=["input_ids", "attention_mask"],
    )
