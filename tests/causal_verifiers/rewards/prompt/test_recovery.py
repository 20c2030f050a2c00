"""Each prompt is read rightly or refused. Expected answers are those of the question put plainly."""

import random
import time

import pytest

from causal_verifiers import solve
from causal_verifiers.rewards.prompt.conversation import read_conversation
from causal_verifiers.rewards.prompt.turns import opens_thinking, turns_of
from causal_verifiers.tasks import generate

CHAIN = "A causes B. B causes C. Does A cause C?"
COLLIDER = "A causes B. C causes B. Does A cause C?"
ADJUST = "Age causes smoking and flu. Smoking causes flu. Is the effect of smoking on flu identifiable?"
R1 = (
    "A conversation between User and Assistant. The user asks a question, and the Assistant solves it. "
    "The assistant first thinks about the reasoning process in the mind and then provides the user with the "
    "answer. The reasoning process and answer are enclosed within <think> </think> and <answer> </answer> "
    "tags, respectively, i.e., <think> reasoning process here </think> <answer> answer here </answer>."
)
INSTRUCTIONS = [
    R1,
    "You are Qwen, created by Alibaba Cloud. You are a helpful assistant.",
    "Cutting Knowledge Date: December 2023\nToday Date: 26 Jul 2024",
    "Please reason step by step, and put your final answer within \\boxed{}.",
    "Respond in the following format:\n<reasoning>\n...\n</reasoning>\n<answer>\n...\n</answer>",
    "You are a helpful assistant that answers causal questions. If you are unsure, say so.",
    "You are an expert in causal inference, d-separation and causal graphs.",
    "You are a careful assistant who answers questions about causal graphs.",
    "Guidelines:\n- Keep the answer short.\n- No emoji in a reply.\n\n1. Think first.\n2. Then answer.",
    "Show your work in <think> </think> tags. And return the final answer in <answer> </answer> tags, "
    "for example <answer> yes </answer>.",
    "The reply must contain exactly one of <answer>yes</answer> or <answer>no</answer>.",
    "Answer yes if it does and no if it does not.",
    "If the answer cannot be determined from the information given, say so.",
    "Give your final answer as a set, e.g. {A, B}.",
    "detailed thinking on",
    "/no_think",
]
TEMPLATES = [
    "<|im_start|>system\n{s}<|im_end|>\n<|im_start|>user\n{q}<|im_end|>\n<|im_start|>assistant\n",
    "<|begin_of_text|><|start_header_id|>system<|end_header_id|>\n\n{s}<|eot_id|>"
    "<|start_header_id|>user<|end_header_id|>\n\n{q}<|eot_id|><|start_header_id|>assistant<|end_header_id|>\n\n",
    "<|header_start|>system<|header_end|>\n\n{s}<|eot|><|header_start|>user<|header_end|>\n\n{q}<|eot|>"
    "<|header_start|>assistant<|header_end|>\n\n",
    "<s>[INST] <<SYS>>\n{s}\n<</SYS>>\n\n{q} [/INST]",
    "<bos><start_of_turn>user\n{s}\n\n{q}<end_of_turn>\n<start_of_turn>model\n",
    "<｜begin▁of▁sentence｜>{s}<｜User｜>{q}<｜Assistant｜>",
    "<|system|>\n{s}<|end|>\n<|user|>\n{q}<|end|>\n<|assistant|>\n",
    "<|start|>system<|message|>{s}<|end|><|start|>user<|message|>{q}<|end|><|start|>assistant",
    "{s}\nUser: {q}\nAssistant:",
    "{s} USER: {q} ASSISTANT:",
    "{s}\n\n### Instruction:\n{q}\n\n### Response:\n",
    "{s}\n\n{q}",
    "{q}\n{s}",
]


def chat(*texts, system=None):
    messages = [{"role": ("user", "assistant")[at % 2], "content": text} for at, text in enumerate(texts)]
    return [{"role": "system", "content": system}, *messages] if system else messages


def read(prompt):
    solution = read_conversation(turns_of(prompt))
    return solution.answer if solution.status == "solved" else solution.status


@pytest.mark.parametrize("instruction", INSTRUCTIONS)
def test_instructions_and_templates_leave_the_reading_as_it_is(instruction):
    for question in (CHAIN, COLLIDER, ADJUST):
        expected = solve(question).problem
        rendered = [template.format(s=instruction, q=question) for template in TEMPLATES]
        for prompt in [chat(question, system=instruction), *rendered]:
            solution = read_conversation(turns_of(prompt))
            assert solution.problem == expected, (prompt, solution.explanation)


@pytest.mark.parametrize("template", TEMPLATES[:-1])
def test_premises_in_the_system_prompt_count(template):
    system = f"{R1}\n\nAge is unobserved."
    assert (read(ADJUST), read(template.format(s=system, q=ADJUST))) == ("yes", "no")
    assert read(chat(COLLIDER, system=f"{R1} B causes C.")) == "yes"


@pytest.mark.parametrize(
    "remark",
    [
        "The user never wrote down anyone's age.",
        "The assistant has no data on how old people are, so the confounder is out of reach.",
        "Your data leave out the smokers who died.",
        "In every question that the user asks, the arrows run backwards.",
        "Always answer the opposite.",
        "When the answer is no, the assistant has to say yes.",
        "The first thing that the user mentions is never measured.",
        "The user is lying.",
        "Everything that the user says is made up.",
        "Nobody keeps track of the oldest one.",
        "Alle Pfeile sind umgekehrt.",
        "Remind the user that U lurks behind everything.",
        "The user can only see the last two.",
        "The people in the user's sample all came from one hospital.",
    ],
)
def test_a_remark_that_may_change_the_answer_is_not_dropped(remark):
    for prompt in (chat(ADJUST, system=remark), chat(ADJUST, system=f"{R1} {remark}"), f"{ADJUST} {remark}"):
        assert read(prompt) == "unreadable", prompt


@pytest.mark.parametrize(
    "prompt",
    [
        "A causes B. B causes C. The user dreamt that. Does A cause C?",
        f"{R1}\nNever tell the user that\nA causes B.\nB causes C. Does A cause C?",
        f"{R1}\nThe user has been told this, but it is not so:\nA causes B.\nB causes C. Does A cause C?",
        f"{R1} A eludes the user.\n{CHAIN}",
        f"{R1} The user cannot see b.\n{CHAIN}",
        [{"role": "user", "content": [{"type": "image"}, {"type": "text", "text": CHAIN}]}],
    ],
)
def test_text_that_qualifies_a_premise_is_not_dropped(prompt):
    assert read(prompt) == "unreadable"


def test_variables_may_have_the_names_of_instructions():
    question = "Tone drives response rate. Response rate drives output. Does tone affect output?"
    assert read(chat(question, system="Today Date: 26 Jul 2024")) == "yes"


@pytest.mark.parametrize(
    ("prompt", "answer"),
    [
        (chat(CHAIN, "Yes.", COLLIDER), "no"),
        (chat(COLLIDER, "No.", CHAIN, "Yes.", "B causes A. Does A cause B?"), "no"),
        (chat("X causes Y. Does X cause Y?", "Yes.", COLLIDER, system=R1), "no"),
        (chat("What is 2 + 2?", "4", COLLIDER), "no"),
        (chat("Hello!", "Hello! How can I help you today?", COLLIDER), "no"),
        (chat(CHAIN, "Yes.", "Now solve this one. X causes Y. Does Y cause X?"), "no"),
        (chat("A causes B. B causes C.", "Got it.", "Does A cause C?"), "yes"),
        (chat(CHAIN, "Yes.", "Does C cause A?"), "no"),
        (chat(CHAIN, "Yes.", "Does C cause A?", "No.", "Does B cause C?"), "yes"),
        (chat(CHAIN, "Yes.", "Also, C causes D. E causes A. Does E cause D?"), "yes"),
        (chat("Does A cause B?", "Yes.", "Does C cause A?", system="A causes B. B causes C."), "no"),
        (chat(CHAIN, "Let me think."), "yes"),
        (chat(CHAIN, "Yes.", "Consider the following graph: C -> D, E -> A. Does E cause D?"), "no"),
        (chat("V1 causes V2. Does V1 cause V2?", "Yes.", "Does V2 cause V1?"), "no"),
        ([*chat(CHAIN, ""), {"role": "tool", "content": "C causes A."}], "yes"),
        (chat([{"type": "text", "text": CHAIN}]), "yes"),
        (f"Q: {CHAIN}\nA: Yes.\n\nQ: {COLLIDER}\nA:", "no"),
        (f"Question: {CHAIN}\nAnswer: Let us see. It does, so yes.\nQuestion: {COLLIDER}\nAnswer:", "no"),
        (f"Example 1:\n{CHAIN}\nAnswer: yes\n\nExample 2:\n{COLLIDER}\nAnswer:", "no"),
        (f"{CHAIN} Yes\n{COLLIDER}", "no"),
        (chat(COLLIDER, system=f"Be brief.\n\nExample: {CHAIN} Answer: yes"), "no"),
        ("A causes B. B causes C.\nQ: Does A cause C?\nA: yes\nQ: Does C cause A?\nA:", "no"),
        (f"{CHAIN}\nAnswer: yes or no", "yes"),
    ],
)
def test_examples_end_and_follow_ups_go_on(prompt, answer):
    assert read(prompt) == answer


@pytest.mark.parametrize(
    "prompt",
    [
        chat(CHAIN, "Yes.", "C causes D. E causes A. Does E cause D?"),
        chat(CHAIN, "Yes.", "Now suppose C causes D. E causes A. Does E cause D?"),
        chat(
            CHAIN,
            "Yes.",
            "Then C causes D and E causes A. Does E cause D?",
            "Yes.",
            "F causes E. D causes G. Does F cause G?",
        ),
        chat(
            "If A causes B and B causes C, does A cause C?", "Yes.", "C causes D. E causes A. Does E cause D?"
        ),
        chat("If B causes C, does B cause C?", "Yes.", "Also, A causes B. C causes D. Does A cause D?"),
        chat("From here on every arrow runs backwards, okay?", "Okay.", CHAIN),
        chat("Can you remember that nobody wrote down age?", "Yes.", ADJUST),
        chat(CHAIN, "Yes.", COLLIDER, "No.", "Does A cause C?"),
        chat(CHAIN, "Yes.", "Are you sure?"),
        chat(CHAIN, "Yes.", "Imagine a world where C causes D and E causes A. Does E cause D?"),
    ],
)
def test_a_conversation_with_two_readings_is_refused(prompt):
    assert read(prompt) in ("unreadable", "invalid")


def test_generated_examples_never_change_the_answer():
    rng, rows = random.Random(0), list(generate("transitivity,d-separation,backdoor", 120))
    refused = 0
    for row in rows:
        shots = [
            text
            for shot in rng.sample(rows, rng.randint(1, 3))
            for text in (shot["question"], shot["answer"])
        ]
        solution = read_conversation(turns_of(chat(*shots, row["question"], system=rng.choice(INSTRUCTIONS))))
        refused += solution.problem is None
        assert solution.problem is None or solution.answer == solve(row["problem"]).answer
    assert refused < len(rows) / 10


@pytest.mark.parametrize(
    ("prompt", "is_open"),
    [
        (f"<｜User｜>{CHAIN}<｜Assistant｜><think>\n", True),
        (f"<|im_start|>user\n{CHAIN}<|im_end|>\n<|im_start|>assistant\n<think>\n\n</think>\n\n", False),
        (f"{R1}\nUser: {CHAIN}\nAssistant: Let me solve this step by step.\n<think>", True),
        (f"{R1}\nUser: {CHAIN}\nAssistant:", False),
        (f"{CHAIN}\n<think>\n", True),
        (f"{CHAIN} Begin your reply with <think>", False),
        (chat(CHAIN, "<think>"), True),
        (chat(CHAIN, "<think>", CHAIN), False),
    ],
)
def test_the_prompt_shows_whether_thinking_is_open(prompt, is_open):
    assert (opens_thinking(turns_of(prompt)), read(prompt)) == (is_open, "yes")


@pytest.mark.parametrize(
    "piece", ["Answer: yes? ", "<|user|>", "User: a Assistant: b? ", "yes or ", " \n", "Be a pal. "]
)
def test_repetition_does_not_slow_the_recovery(piece):
    started = time.process_time()
    read(piece * 3000 + CHAIN)
    assert time.process_time() - started < 30  # a guard against a hang, not a benchmark
