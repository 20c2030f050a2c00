import json
import subprocess
import sys
from pathlib import Path

import pytest

from causal_verifiers.rewards import NothingVerifiable, Scorer
from causal_verifiers.rewards.trl import CausalReward, causal_reward
from causal_verifiers.tasks import generate

pytestmark = pytest.mark.real_trainer

EXAMPLE = Path(__file__).parents[2] / "examples" / "grpo.py"
CHAIN = "A causes B. B causes C. Does A cause C?"


def train(algorithm, reward, rows, tokenizer, folder, steps):
    """The logs of real steps with a tiny, untrained model."""
    import trl
    from datasets import Dataset
    from transformers import LlamaConfig, LlamaForCausalLM

    sizes = {"hidden_size": 16, "intermediate_size": 16, "num_hidden_layers": 1, "num_attention_heads": 2}
    config = getattr(trl, f"{algorithm}Config")(
        output_dir=folder,
        max_steps=steps,
        num_generations=2,
        per_device_train_batch_size=8,
        max_completion_length=2,
        beta=0,
        use_cpu=True,
        bf16=False,
        logging_steps=1,
        save_strategy="no",
        report_to="none",
    )
    trainer = getattr(trl, f"{algorithm}Trainer")(
        LlamaForCausalLM(LlamaConfig(vocab_size=len(tokenizer), **sizes)),
        reward_funcs=reward,
        args=config,
        train_dataset=Dataset.from_list(rows),
        processing_class=tokenizer,
    )
    trainer.train()
    return trainer.state.log_history[0]


def test_the_example_trains_a_real_model():
    command = [sys.executable, EXAMPLE, "--train-steps", "3", "--test-size", "20"]
    output = subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout
    report = json.loads(output.splitlines()[-1])
    assert report["steps"] == 3
    assert 0 < report["after"]["accuracy"] <= report["after"]["answered"]
    assert output.count("'causal/unverifiable': '0'") == 3
    assert "'grad_norm': '0'" not in output


@pytest.mark.parametrize("algorithm", ["GRPO", "RLOO"])
def test_plain_prompts_are_scored_and_unverifiable_ones_counted(algorithm, tokenizer, tmp_path):
    rows = [{"prompt": CHAIN}] * 3 + [{"prompt": "Recite a poem."}]
    logs = train(algorithm, causal_reward, rows, tokenizer, tmp_path, steps=1)
    assert logs["causal/unverifiable"] == 0.25
    assert logs["rewards/causal_reward/mean"] == pytest.approx(logs["causal/acc"] / 0.75)


def test_a_hopeless_run_stops(tokenizer, tmp_path):
    rows = [{"prompt": f"Recite poem {number}."} for number in range(40)]
    with pytest.raises(NothingVerifiable, match="first 32"):
        train("GRPO", CausalReward(), rows, tokenizer, tmp_path, steps=10)


def test_problems_come_back_from_arrow_with_their_meaning():
    from datasets import Dataset

    tasks = (
        "d-separation,backdoor,find-adjustment,identifiability"  # a column holds only one type for each key
    )
    rows = [{**row, "problem": json.loads(row["problem"])} for row in generate(tasks, 60)]
    table = Dataset.from_list(rows)[:]
    replies = [f"Answer: {answer}" for answer in table["answer"]]
    assert CausalReward()([""] * len(rows), replies, problem=table["problem"]) == [1] * len(rows)


def rendered_prompts(messages):
    """The messages in each text template that TRL ships."""
    import trl
    from jinja2 import TemplateError
    from transformers.utils.chat_template_utils import render_jinja_template

    for path in sorted(Path(trl.__file__).parent.glob("chat_templates/*.jinja")):
        if "training" in path.name:
            continue
        try:
            [prompt], _ = render_jinja_template(
                [messages],
                chat_template=path.read_text(),
                add_generation_prompt=True,
                bos_token="<s>",
                eos_token="</s>",
            )
        except TemplateError:  # it takes no system prompt
            continue
        if messages[-1]["content"] in prompt:
            yield path.stem, prompt


@pytest.mark.parametrize(
    "turns",
    [
        [("user", CHAIN)],
        [("system", "A causes B."), ("user", "B causes C. Does A cause C?")],
        [("user", "A causes B. C causes B. Does A cause C?"), ("assistant", "No."), ("user", CHAIN)],
    ],
)
def test_real_chat_templates_are_read_rightly_or_refused(turns):
    scorer, refused = Scorer(stop_after=0), []
    prompts = dict(rendered_prompts([{"role": role, "content": text} for role, text in turns]))
    for name, prompt in prompts.items():
        closed, unclosed = (scorer.score(prompt, reply).reward for reply in ("</think>Yes.", "Yes."))
        if closed is None:
            refused.append(name)
        else:
            assert (closed, unclosed) == (1, not prompt.rstrip().endswith("<think>")), name
    print(f"Read {len(prompts) - len(refused)} of {len(prompts)}. Refused: {refused}")
    assert len(refused) < len(prompts) / 10
