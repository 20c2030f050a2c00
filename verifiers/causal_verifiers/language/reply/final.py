"""Chooses a reply's final answer: its last slot, unless the words around it say otherwise."""

from __future__ import annotations

import re

from causal_verifiers.answers import Answer
from causal_verifiers.language.reply import cues
from causal_verifiers.language.reply.markup import plain_text
from causal_verifiers.language.reply.names import ANY_VARIABLE
from causal_verifiers.language.reply.prose import read_prose
from causal_verifiers.language.reply.reader import HEDGE, Reader, Weight, joined
from causal_verifiers.language.reply.slots import MOST_MARKS, Slot, json_fields, lone_ending, slots

LONGEST_REPLY = 30_000  # characters; only the end of a longer reply is read
MOST_CHARACTERS_TRIED = 4_000  # in slots that turn out to hold no answer
_NEARBY = 200  # characters within which two slots can be alternatives
_COPIED = 12  # characters before a slot that must also be the prompt's for it to be a copy
_WORD = re.compile(r"[^\W_]")
_OTHER_CASE = re.compile(r"\b(?:if|unless|had|otherwise|format|example|template|reply with|respond with)\b")
_PLAIN_LEAD_IN = re.compile(r"[\W_]*+(?:[Ff]inal[\W_]*+)?")
_ENDS_AN_ANSWER = re.compile(r"(?:[.,;/}]|\b(?:or|and|yes|no))\s*$", re.IGNORECASE)
_NEXT_QUESTION = re.compile(r"\n(?:Question|Q|Problem|User|Human): ")
_NOTHING_MORE = re.compile(r"[\W_]*+(?:I hope it is correct\W*+)?")  # a common prompt's closing words
_FIRST_STEP = re.compile(r"\s*(?:step )?1[.):] ", re.IGNORECASE)
_FINAL = re.compile(r"final|\b(?:so|therefore|thus|hence)\b", re.IGNORECASE)
_CLAIMS_ANSWER = re.compile(r"\b(?:so|therefore|thus|hence|correct|real|true)\b[^.\n]{0,30}answer is", re.I)


def final_answer(reply: str, reader: Reader) -> Answer | None:
    """The one answer that a visible reply stands by; None for a hedge, an echo or no answer at all."""
    ending = lone_ending(reply)  # the usual reply in training, which needs none of the checks below
    answer = reader.at_a_glance(reply if ending is None or _NEXT_QUESTION.search(reply) else ending)
    if answer is None:
        reply = reply[-LONGEST_REPLY:]
        if end := _made_up_question(reply, reader):
            answer = _answer_or_hedge(reply[:end].strip(), reader)
        if answer is None:
            answer = _answer_or_hedge(reply[end:], reader)
    return None if answer == HEDGE else answer


def read_marked(content: str, reader: Reader, at_least: Weight = Weight.TENTATIVE) -> Answer | None:
    """The answer in text that is known to be meant as one."""
    answer = reader.at_a_glance(content)
    if answer is not None:
        return answer
    text = reader.tidy(content)
    answer = reader.bare(text, marked=True)
    return read_prose(text, reader, marked=True, at_least=at_least) if answer is None else answer


def _made_up_question(reply: str, reader: Reader) -> int:
    """Where a model that has answered goes on to a question of its own making; 0 if it does not."""
    question = _NEXT_QUESTION.search(reply, len(reply) - 3 * _NEARBY) and _NEXT_QUESTION.search(f"\n{reply}")
    if not question or not question.start():
        return 0
    rest = reply[question.start() :]
    return 0 if "final answer" in rest.lower() or reader.asked.is_asked_in(rest) else question.start() - 1


def _answer_or_hedge(reply: str, reader: Reader) -> Answer | None:
    tried = 0
    for slot in slots(reply):
        if not slot.content.strip(" \n*_") and not _WORD.search(reply, slot.end):
            return None  # the reply stops where its answer should be
        if tried > MOST_CHARACTERS_TRIED:
            break
        tried += len(slot.content)
        if _is_set_aside(slot, reply, reader):
            continue
        # "Answer: First, note that ..."
        heading = slot.labelled and len(reply) - slot.end > len(slot.content)
        answer = read_marked(slot.content, reader, Weight.STATED if heading else Weight.TENTATIVE)
        if answer is not None and not (answer == HEDGE and heading and _FIRST_STEP.match(slot.content)):
            answer = _with_neighbours(slot, answer, reply, reader)
            return answer if answer == HEDGE else _after_second_thoughts(slot, answer, reply, reader)
    if '"' in reply:
        for field in json_fields(reply):
            if (answer := read_marked(field.content, reader)) is not None:
                return answer
    text = reader.tidy(reply)
    if _breaks_off(text):
        return None
    answer = reader.bare(text, marked=False)
    return read_prose(text, reader) if answer is None else answer


def _breaks_off(text: str) -> bool:
    return cues.DANGLING.search(text, max(len(text) - 20, 0)) is not None


def _lead_in(slot: Slot, reply: str) -> str:
    """The part of the slot's sentence that comes before it."""
    before = reply[max(slot.start - _NEARBY, 0) : slot.start]
    return before[max(before.rfind("\n"), before.rfind(". ")) + 1 :]


def _is_set_aside(slot: Slot, reply: str, reader: Reader) -> bool:
    """Whether the slot is no answer of the reply's: a copy of an instruction, a what-if or an aside."""
    sentence = _lead_in(slot, reply) if slot.start else ""
    if _PLAIN_LEAD_IN.fullmatch(sentence):
        return False
    lead_in = sentence.rpartition("? ")[2].strip()
    copy = (lead_in + reply[slot.start : slot.end])[-_NEARBY:].replace(" ", "")
    if len(lead_in) > _COPIED and copy in reader.asked.squeezed:
        return not ANY_VARIABLE.search(reader.asked.names.mask(lead_in))
    labelled = sentence + reply[slot.start : slot.start + len("answer")]
    return not _FINAL.search(labelled) and bool(
        _OTHER_CASE.search(lead_in.lower()) or cues.ASIDE.search(labelled, labelled.rfind(",") + 1)
    )


def _with_neighbours(slot: Slot, answer: Answer, reply: str, reader: Reader) -> Answer:
    """HEDGE if a different answer comes just before this one, with no reasoning or correction between.

    The parts of a list may each have their own box.
    """
    start = slot.start
    for _ in range(MOST_MARKS if start else 0):
        offset = max(start - _NEARBY, 0)
        before = reply[offset:start].rstrip("\\")
        previous = next(slots(before), None)
        if previous is None:
            break
        inside = previous.end == len(before) and (previous.labelled or not previous.content.strip())
        if inside and not _ENDS_AN_ANSWER.search(previous.content.rstrip()[-4:]):
            start = offset + previous.start  # this slot is inside that one: "Answer: 0.3 - 0.1 = \boxed{0.2}"
            continue
        gap = plain_text(before[previous.end :])
        supersedes = (
            "final" in gap.lower() and previous.labelled and not _FINAL.search(_lead_in(previous, before))
        )
        if supersedes or cues.CORRECTION.search(f"{previous.content} {gap}"):
            break
        if not (cues.BETWEEN_ALTERNATIVES.fullmatch(gap) or cues.ALTERNATIVE.match(gap)):
            break
        other = read_marked(previous.content, reader)
        if other is not None and not reader.same(other, answer):
            parts = reader.lists and not previous.labelled and not cues.OR.search(gap)
            if not (parts and isinstance(other, list) and isinstance(answer, list)):
                return HEDGE
            answer = joined(other, answer)
        start = offset + previous.start
    return answer


def _after_second_thoughts(slot: Slot, answer: Answer, reply: str, reader: Reader) -> Answer | None:
    """The slot's answer, or what the text after it turns that into."""
    rest = reply[slot.end :]
    if _NOTHING_MORE.fullmatch(rest) or rest.lstrip().startswith((', "', ",\n")):  # nothing, or more JSON
        return answer
    text = reader.tidy(rest)
    if offer := cues.ALTERNATIVE.match(text):
        other = read_marked(reader.asked.names.unmask(text[offer.end() :]), reader)
        if other is not None and not reader.same(other, answer):
            return HEDGE
    if correction := cues.CORRECTION.search(text) or _CLAIMS_ANSWER.search(text):
        firm = Weight.STATED if reader.shows_working else Weight.IMPLIED
        revised = read_prose(text[correction.start() :], reader, at_least=firm)
        if revised is not None:
            return revised
        if _breaks_off(text):
            return None
    if cues.RETRACTION.search(text) or cues.DISCLAIMER.search(text):
        return HEDGE
    other = reader.bare(text, marked=False)  # "Answer: yes\nNo."
    return answer if other is None or reader.same(other, answer) else HEDGE
