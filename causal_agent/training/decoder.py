"""Untrained decoders. Each is a stock architecture of `transformers`, so it loads with no code of ours."""

from typing import Any

import torch
import transformers

from causal_agent.training.settings import Positions, Preset
from causal_agent.training.tokenizer import CONTEXT, END, PAD, START, VOCABULARY

CONVOLUTION_TOKENS = 8
SHARPENING = 2.0
# Dividing every position by this leaves every rotary angle at zero: LFM2 has no switch for them.
_NO_ROTATION = {"rope_type": "linear", "factor": 1e30, "rope_theta": 1e4}


def build_decoder(preset: Preset, positions: Positions) -> Any:
    common = {
        "vocab_size": len(VOCABULARY),
        "hidden_size": preset.width,
        "num_hidden_layers": len(preset.layers),
        "num_attention_heads": preset.heads,
        "max_position_embeddings": CONTEXT,
        "initializer_range": 0.56 / preset.width**0.5,
        "pad_token_id": VOCABULARY.index(PAD),
        "bos_token_id": VOCABULARY.index(START),
        "eos_token_id": VOCABULARY.index(END),
    }
    if "c" in preset.layers:
        model = _with_convolutions(preset, positions, common)
    elif positions == "rotary":
        model = _rotary(preset, common)
    else:
        model = _gpt2(preset, positions, common)
    model.generation_config.max_new_tokens = CONTEXT // 2
    return model


def sharpen_attention(model: Any) -> None:
    """For use after training: in a longer question, more tokens compete for the same attention."""
    for name, weight in model.named_parameters():
        if "q_layernorm" in name:  # only LFM2 has this gain on its queries
            weight.data *= SHARPENING


def _with_convolutions(preset: Preset, positions: Positions, common: dict[str, Any]) -> Any:
    """The convolutions join characters into names and edges, the same way wherever they stand."""
    config = transformers.Lfm2Config(
        **common,
        layer_types=["conv" if layer == "c" else "full_attention" for layer in preset.layers],
        num_key_value_heads=preset.heads,
        intermediate_size=preset.feed_forward,
        block_auto_adjust_ff_dim=False,
        conv_L_cache=CONVOLUTION_TOKENS,
        conv_bias=True,
        rope_parameters=dict(_NO_ROTATION) if positions == "none" else None,
    )
    model = transformers.Lfm2ForCausalLM(config)

    def gates_only(bias: torch.Tensor) -> torch.Tensor:
        return torch.nn.functional.pad(bias[: -preset.width], (0, preset.width))

    for layer in model.model.layers:
        if not layer.is_attention_layer:
            torch.nn.init.normal_(layer.conv.conv.weight, std=CONVOLUTION_TOKENS**-0.5)
            # The bias is for two gates and a value. The gates start open. The value's stays at zero,
            # or else padding on the left would change a reply.
            bias = layer.conv.in_proj.bias
            bias.data.copy_(gates_only(torch.ones_like(bias)))
            bias.register_hook(gates_only)
    return model


def _rotary(preset: Preset, common: dict[str, Any]) -> Any:
    """GPT-NeoX, set up as GPT-2 with rotary positions."""
    config = transformers.GPTNeoXConfig(
        **common, intermediate_size=preset.feed_forward, use_parallel_residual=False, tie_word_embeddings=True
    )
    config.rope_parameters["partial_rotary_factor"] = 1.0
    return transformers.GPTNeoXForCausalLM(config)


def _gpt2(preset: Preset, positions: Positions, common: dict[str, Any]) -> Any:
    # No dropout, since the stream of problems is endless.
    config = transformers.GPT2Config(
        **common, n_inner=preset.feed_forward, resid_pdrop=0.0, embd_pdrop=0.0, attn_pdrop=0.0
    )
    model = transformers.GPT2LMHeadModel(config)
    table = model.transformer.wpe.weight
    if positions != "learned":
        table.requires_grad_(False).zero_()
    if positions == "sinusoidal":
        angles = torch.arange(CONTEXT)[:, None] / 1e4 ** (torch.arange(0, preset.width, 2) / preset.width)
        # At the scale of the tokens' embeddings, which it would otherwise drown.
        table.copy_(torch.stack([angles.sin(), angles.cos()], -1).flatten(1) * config.initializer_range)
    return model
