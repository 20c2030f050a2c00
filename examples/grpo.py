"""Trains a small model with TRL's GRPO and the causal reward, and tests it before and after.

Needs torch and trl. The defaults suit one CPU core; `--help` lists the options.
"""

import argparse
import json
import os
import tempfile
from collections import Counter

os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")  # read when TRL is imported

import torch
from datasets import Dataset
from transformers import AutoModelForCausalLM, AutoTokenizer, PreTrainedModel, PreTrainedTokenizerBase
from trl import GRPOConfig, GRPOTrainer

from causal_verifiers.rewards.trl import CausalReward
from causal_verifiers.tasks import generate

SYSTEM = {"role": "system", "content": "Answer yes or no."}
GROUP = 4  # completions of each question
QUESTIONS_PER_STEP = 8
TEST_BATCH = 20


def options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.ArgumentDefaultsHelpFormatter
    )
    parser.add_argument("--model", default="HuggingFaceTB/SmolLM2-135M-Instruct", help="name or folder")
    parser.add_argument("--task", default="transitivity", help="a yes-or-no task of `generate`")
    parser.add_argument("--train-steps", type=int, default=64, help="optimizer steps")
    parser.add_argument("--test-size", type=int, default=300, help="unseen problems")
    parser.add_argument("--max-tokens", type=int, default=4, help="length limit of a reply")
    parser.add_argument("--learning-rate", type=float, default=1e-5, help="at its peak")
    parser.add_argument("--seed", type=int, default=0, help="for the problems and the sampling")
    return parser.parse_args()


def problems(task: str, size: int, seed: int, split: str) -> Dataset:
    """Half "yes" and half "no". The two splits share no problem, even with its variables renamed."""
    rows = generate(task, size, seed, difficulty="easy", split=split)
    return Dataset.from_list(
        [{**row, "prompt": [SYSTEM, {"role": "user", "content": row["question"]}]} for row in rows]
    )


def evaluate(
    model: PreTrainedModel, tokenizer: PreTrainedTokenizerBase, test: Dataset, max_tokens: int
) -> dict[str, float]:
    """Greedy decoding. `says_yes` shows a model that has only learned to give one answer."""
    scorer, counts = CausalReward(), Counter()
    model.eval()
    for batch in test.iter(TEST_BATCH):
        inputs = tokenizer.apply_chat_template(
            batch["prompt"], add_generation_prompt=True, padding=True, return_dict=True, return_tensors="pt"
        ).to(model.device)
        tokens = model.generate(**inputs, max_new_tokens=max_tokens, do_sample=False, use_cache=True)
        for prompt, problem, reply in zip(
            batch["prompt"], batch["problem"], tokens[:, inputs["input_ids"].shape[1] :], strict=True
        ):
            text = tokenizer.decode(reply, skip_special_tokens=True)
            result = scorer.score(prompt, text, problem=problem).result
            counts["accuracy"] += result.verdict == "correct"
            counts["answered"] += result.given is not None
            counts["says_yes"] += result.given == "yes"
    return {name: count / len(test) for name, count in counts.items()}


def main() -> None:
    args = options()
    tokenizer = AutoTokenizer.from_pretrained(args.model, padding_side="left")
    model = AutoModelForCausalLM.from_pretrained(args.model, dtype=torch.float32)
    train = problems(args.task, args.train_steps * QUESTIONS_PER_STEP, args.seed, "train")
    test = problems(args.task, args.test_size, args.seed, "test")

    before = evaluate(model, tokenizer, test, args.max_tokens)
    print(f"Before training: {before}", flush=True)
    with tempfile.TemporaryDirectory() as output:
        trainer = GRPOTrainer(
            model,
            reward_funcs=CausalReward(),
            train_dataset=train,
            processing_class=tokenizer,
            args=GRPOConfig(
                output_dir=output,
                max_steps=args.train_steps,
                num_generations=GROUP,
                per_device_train_batch_size=GROUP * QUESTIONS_PER_STEP,
                max_completion_length=args.max_tokens,
                learning_rate=args.learning_rate,
                seed=args.seed,
                use_cpu=not torch.cuda.is_available(),
                # TRL's default is bfloat16, which a CPU without instructions for it emulates very slowly.
                bf16=torch.cuda.is_available() or bool(torch.cpu.get_capabilities().get("avx512_bf16")),
                activation_checkpointing=False,
                logging_steps=1,
                save_strategy="no",
                report_to="none",
                disable_tqdm=True,
            ),
        )
        trainer.train()
    after = evaluate(model, tokenizer, test, args.max_tokens)
    print(json.dumps({"steps": trainer.state.global_step, "before": before, "after": after}))


if __name__ == "__main__":
    main()
