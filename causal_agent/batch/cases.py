"""From a row's columns to the question, the reply and the label that they hold."""

import json
from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from causal_agent.batch.columns import Chosen, Layout, dig
from causal_agent.batch.rows import BadRow, Row, is_blank
from causal_agent.batch.transcripts import api_reply, split_reply, turns_in
from causal_agent.models.finish_reasons import is_cut_off
from causal_verifiers import Solution, solve
from causal_verifiers.rewards.prompt.conversation import last_question, read_conversation
from causal_verifiers.rewards.prompt.turns import Turn, opens_thinking, turns_of
from causal_verifiers.rewards.scoring import stored_problem
from causal_verifiers.solving import is_json

# How many of the latest distinct questions keep their solutions, so that memory does not grow with a file.
REMEMBERED_QUESTIONS = 1024

Prompt = str | tuple[Turn, ...]


class Case(NamedTuple):
    """What a row gives to check.

    `problem` is JSON, or empty if the prompt has to be read. `completion` is None if the row has no place
    for a reply.
    """

    prompt: Prompt
    problem: str
    completion: str | None
    gold: object
    model: object
    cut_off: bool


class Question(NamedTuple):
    solution: Solution
    wording: str
    thinking_open: bool


@lru_cache(REMEMBERED_QUESTIONS)
def read_question(prompt: Prompt, problem: str) -> Question:
    """The formal problem outranks the prompt, since it needs no reading."""
    solution = solve(problem) if problem else None
    if isinstance(prompt, str) and "<|" not in prompt and not prompt.rstrip().endswith(">"):
        # Most prompts are a bare question, and need no search for turns, templates or worked examples.
        plain = solution or solve(prompt)
        if problem or plain.status in ("solved", "undetermined"):
            return Question(plain, prompt, False)
    turns = turns_of(prompt) if isinstance(prompt, str) else prompt
    return Question(solution or read_conversation(turns), last_question(turns), opens_thinking(turns))


def case_of(row: Row, layout: Layout, chosen: Chosen) -> Case:
    """Raises `BadRow`."""
    columns = row.columns
    asked, problem, said, gold, model, finish_reason = layout.values(columns)
    has_reply = bool(layout.paths["completion"])
    if is_lm_eval_sample(columns):
        shown, reply, target = _lm_eval_sample(columns)
        asked, gold = asked if chosen.question else shown, gold if chosen.gold else target
        said, has_reply = said if chosen.completion else reply, True
    elif "custom_id" in columns and asked is None and problem is None:
        asked = _batch_request(columns)
        if "response" in columns and not row.reply and not chosen.completion:
            said = _batch_response(columns)
        model = model or dig(said, "model") or dig(columns, "request", "model")
    elif isinstance(asked, str) and not chosen.question:
        asked = _with_its_input(asked, layout, columns)

    completion, cut_off = None, is_cut_off(finish_reason)
    if row.reply:
        model, completion, cut_off = row.reply
    elif isinstance(said, str) and said[:1] != "[":
        completion = said
    elif said is not None:
        completion, stopped = _reply_text(said)
        cut_off = cut_off or stopped
    prompt, stored = _prompt_and_problem(asked, problem, columns)
    if not isinstance(prompt, str):
        before, last_reply = split_reply(prompt)
        if completion is None:
            prompt, completion = before, last_reply
        elif not opens_thinking(prompt):  # or else the completion goes on from the assistant's last turn
            prompt = before
    if completion is None and has_reply:
        completion = ""  # servers give null for a reply with no text
    return Case(prompt, stored, completion, gold, model, cut_off)


def is_lm_eval_sample(columns: Mapping[str, object]) -> bool:
    return "resps" in columns and "arguments" in columns


def _with_its_input(asked: str, layout: Layout, columns: Mapping[str, object]) -> str:
    """Alpaca splits a question into an instruction and an input."""
    if not layout.question_parts or columns[layout.question_parts[0]] is not asked:
        return asked
    rest = columns[layout.question_parts[1]]
    return asked if is_blank(rest) else f"{asked}\n{rest}"


def _prompt_and_problem(asked: object, problem: object, columns: Mapping[str, object]) -> tuple[Prompt, str]:
    stored = "" if problem is None else stored_problem(problem)
    if asked is None and not stored:
        asked = problem  # many data sets keep the English under this name
    if isinstance(asked, str) and asked[:1].isalpha():
        return asked, stored
    if turns := turns_in(asked):
        return turns, stored
    if isinstance(asked, str):
        return ("", stored or asked) if is_json(asked) else (asked, stored)
    if stored := stored or stored_problem(asked):
        return "", stored
    raise BadRow(
        "The row has no text in 'question', 'prompt' or 'problem'; --question-column names another. "
        f"Its columns are: {', '.join(columns)}."
    )


def _reply_text(said: object) -> tuple[str, bool]:
    """The reply in a cell, and whether the cell says that it was cut off."""
    if turns := turns_in(said):
        return split_reply(turns)[1] or "", False
    if reply := api_reply(said):
        return reply
    if isinstance(said, list) and len(said) == 1 and isinstance(said[0], str):
        return said[0], False
    if isinstance(said, list | dict):
        raise BadRow("The completion must be the text of one reply, or chat messages.")
    # Spreadsheets turn the replies "0.25" and "true" into a number and a truth value.
    return json.dumps(said) if isinstance(said, bool) else str(said), False


def _batch_request(columns: Mapping[str, object]) -> object:
    """The prompt of an OpenAI Batch or `vllm run-batch` request, alone or joined to its response."""
    body = columns.get("request") or columns.get("body")
    if body is None and "response" in columns:
        raise BadRow("A batch response holds no question. Name the batch's input file with --requests.")
    return dig(body, "messages") or dig(body, "prompt") or dig(body, "input")


def _batch_response(columns: Mapping[str, object]) -> object:
    body = dig(columns, "response", "body")
    if api_reply(body) is None:
        failure = columns.get("error") or dig(body, "error") or "it has no response"
        raise BadRow(f"The batch request failed: {dig(failure, 'message') or failure}")
    return body


def _lm_eval_sample(columns: Mapping[str, object]) -> tuple[object, object, object]:
    """The prompt, the reply and the target. A multiple-choice task's reply is its likeliest choice."""
    prompt, target = dig(columns, "arguments", "gen_args_0", "arg_0"), columns.get("target")
    replies = columns["resps"]
    if not (isinstance(replies, list) and isinstance(dig(replies, "0", "0"), list)):
        return prompt, dig(replies, "0", "0"), target
    choices = {str(n): dig(columns, "arguments", f"gen_args_{n}", "arg_1") for n in range(len(replies))}
    if len(choices) < 2:
        raise BadRow("The sample scores one given text, so the model chose no answer.")
    try:
        likeliest = max(choices, key=lambda index: float(str(dig(replies, index, "0", "0"))))
    except ValueError:
        raise BadRow("The sample's 'resps' are neither texts nor log-likelihoods.") from None
    return prompt, choices[likeliest], choices.get(str(target), target)
