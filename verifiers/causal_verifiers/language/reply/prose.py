"""Chooses the answer that a passage of prose stands by."""

from __future__ import annotations

import re
from collections import deque
from collections.abc import Iterator
from itertools import accumulate, pairwise

from causal_verifiers.answers import CANNOT_TELL, Answer
from causal_verifiers.language.reply import cues
from causal_verifiers.language.reply.asked import Asked
from causal_verifiers.language.reply.clauses import Clause, clauses, sentences, stretch_start
from causal_verifiers.language.reply.reader import HEDGE, Reader, Statement, Weight, joined

MOST_CLAUSES = 1_000  # of one passage, counting from its end
_EDGE = 400  # characters from either end of a passage
_DISOWNS = cues.phrases(rf"{cues.NEGATION.pattern}|wrong|incorrect|doubt")
_ADVERBS = re.compile(
    r"[:, ]*(?:(?:therefore|thus|then|still|clearly|simply|just|indeed|actually|probably|likely|most likely"
    r"|definitely(?! not)|certainly(?! not)|a (?:clear|firm|definite|resounding|simple))\b,? ?)*",
    re.IGNORECASE,
)


def read_prose(
    text: str, reader: Reader, *, marked: bool = False, at_least: Weight = Weight.TENTATIVE
) -> Answer | None:
    """The answer in tidied text: HEDGE if it offers several or disowns them, None if it has none.

    `marked`: the text fills a slot, so it may open with the bare answer.
    """
    own = _without_instructions(sentences(text)[-MOST_CLAUSES:], reader.asked)
    passage = " ".join(own)
    said = _statements(own, reader, marked)
    found = [statement for statement in said if statement.weight >= at_least]
    if found and _signs_off(own, reader) and found[-1].start >= len(passage) - len(own[-1]):
        found[-1] = found[-1]._replace(weight=max(found[-1].weight, Weight.CONCLUDED))
    # Deep inside a long reply, a bare claim or number is a step, not the answer.
    found = [
        it for it in found if it.weight >= Weight.STATED or it.start < _EDGE or len(passage) - it.end < _EDGE
    ]
    found = _since_last_correction(
        found, passage, Weight.MENTIONED if reader.shows_working else Weight.IMPLIED
    )
    if not found:
        unmeant = [it.answer for it in said if it.weight == Weight.UNMEANT and at_least == Weight.TENTATIVE]
        two_sided = not all(reader.same(*pair) for pair in pairwise(unmeant))
        return HEDGE if two_sided or cues.DISCLAIMER.search(passage) else None
    weight = max(statement.weight for statement in found)
    *earlier, last = (statement for statement in found if statement.weight == weight)
    rivals = [statement for statement in earlier if not reader.same(statement.answer, last.answer)]
    settled = weight >= Weight.CONCLUDED or (reader.shows_working and weight > Weight.TENTATIVE)
    if (rivals and not settled) or _has_alternative(last, found, passage, reader):
        return HEDGE
    if cues.RETRACTION.search(passage, last.end) or _is_an_echo(last, own, reader):
        return HEDGE
    if last.answer != CANNOT_TELL and cues.DISCLAIMER.search(passage, last.end):
        return HEDGE
    return last.answer


def _signs_off(own_sentences: list[str], reader: Reader) -> bool:
    """Whether reasoning ends in a sentence that is an answer and no more."""
    is_bare = [reader.bare(sentence, marked=False) is not None for sentence in own_sentences[-2:]]
    return is_bare == [False, True] and not cues.ALTERNATIVE.match(own_sentences[-1])


def _in_a_row(marked: list[bool]) -> list[bool]:
    """Which of the marked sentences stand next to another."""
    padded = [False, *marked, False]
    return [this and (padded[index] or padded[index + 2]) for index, this in enumerate(marked)]


def _without_instructions(all_sentences: list[str], asked: Asked) -> list[str]:
    """Drops a copy of the request. One option alone is kept, since it can be the answer."""
    copied = _in_a_row([asked.instructs(sentence) or asked.asks(sentence) for sentence in all_sentences])
    return [
        sentence
        for sentence, is_copied in zip(all_sentences, copied, strict=True)
        if sentence.endswith("?") or not (is_copied or asked.commands(sentence))
    ]


def _is_an_echo(chosen: Statement, own_sentences: list[str], reader: Reader) -> bool:
    """Whether it only repeats the premises. One premise alone can be the answer, if it states that."""
    copied = list(map(reader.asked.says, own_sentences))
    if chosen.weight == Weight.MENTIONED and not reader.shows_working:
        return any(copied)
    ends = accumulate(len(sentence) + 1 for sentence in own_sentences)
    return any(
        is_copied and chosen.start < end and end - len(sentence) <= chosen.end
        for sentence, end, is_copied in zip(own_sentences, ends, _in_a_row(copied), strict=True)
    )


def _statements(own_sentences: list[str], reader: Reader, marked: bool) -> list[Statement]:
    found: list[Statement] = []
    for clause in deque(clauses(own_sentences), MOST_CLAUSES):
        whole = reader.bare(clause.text, marked=True) if marked and clause.start == 0 else None
        if whole is not None:
            found.append(Statement(whole, Weight.ANSWERED, 0, len(clause.text)))
            continue
        stated = list(_in_clause(clause, reader))
        if not stated:
            continue
        meant_until = _meant_until(clause, reader)
        adds = bool(found) and bool(cues.ADDITION.search(clause.text))
        tentative = bool(cues.EXAMPLE.search(clause.text)) or clause.conditional_from == 0
        goes_on = reader.continues_list(clause)
        for answer, weight, start, end in stated:
            if end > meant_until:
                found.append(Statement(answer, Weight.UNMEANT, clause.start + start, clause.start + end))
                continue
            is_adjacent = reader.lists and found and clause.start + start - found[-1].end <= len(". ")
            if found and (goes_on or is_adjacent) and _are_parts(found[-1], answer):
                found[-1] = found[-1]._replace(
                    answer=joined(found[-1].answer, answer), end=clause.start + end
                )
                continue
            # A repeated premise keeps its place, so that the premises cannot choose between two answers.
            offered = marked or clause.concluding or weight == Weight.ANSWERED
            if (clause.doubtful and answer != CANNOT_TELL) or (
                not offered and reader.is_given(answer, clause)
            ):
                answer = HEDGE
            if tentative or (clause.supporting and weight < Weight.ANSWERED):
                weight = Weight.TENTATIVE
            elif adds and weight < Weight.ANSWERED:
                weight = Weight.MENTIONED
            elif clause.concluding and reader.shows_working:  # each step of a sum starts with "so"
                weight = max(weight, Weight.STATED)
            elif clause.concluding and weight < Weight.CONCLUDED:
                weight = Weight(weight + 1)
            found.append(Statement(answer, weight, clause.start + start, clause.start + end))
    return found


def _are_parts(earlier: Statement, answer: Answer) -> bool:
    """Whether an answer can be the next part of the earlier statement's list."""
    return isinstance(answer, list) and isinstance(earlier.answer, list) and earlier.weight > Weight.UNMEANT


def _meant_until(clause: Clause, reader: Reader) -> int:
    """The offset past which a clause only supposes, reports, or repeats what was given."""
    if reader.is_about_another_case(clause):
        return 0
    text = clause.text
    ends = [len(text)]
    asks = cues.CANNOT_TELL.search(text) and clause.condition.startswith("if")  # "cannot tell if ..."
    if clause.condition and not asks and not reader.asked.supposes(clause.condition):
        ends.append(clause.conditional_from)
    if aside := cues.ASIDE.search(text):
        ends.append(stretch_start(text, aside.start()))
    if (given := cues.GIVEN.search(text)) and not clause.concluding and not cues.ANSWER_IS.search(text):
        ends.append(given.start())
    return min(ends)


def _in_clause(clause: Clause, reader: Reader) -> Iterator[Statement]:
    text = clause.text
    announced = cues.ANSWER_IS.search(text)
    unasserted = cues.UNASSERTED.search(text)
    if announced and not (unasserted and unasserted.start() < announced.start() and "," not in text):
        adverbs = _ADVERBS.match(text, announced.end())
        start = adverbs.end() if adverbs else announced.end()
        negated = _DISOWNS.search(text, max(announced.start() - 20, 0), announced.start())
        if negated and "," not in text[negated.end() : announced.start()]:  # "I don't think the answer is no"
            return
        if (answer := reader.bare(text[start:], marked=True)) is not None:
            yield Statement(answer, Weight.ANSWERED, start, len(text))
            return
    found = [
        statement
        for statement in reader.statements(clause)
        if not unasserted or statement.end <= unasserted.start() or _resumes(text, unasserted, statement)
    ]
    undetermined = cues.CANNOT_TELL.search(text)
    if found and undetermined and cues.OR.search(text, found[-1].end, undetermined.end()):
        found = [found[-1]._replace(answer=HEDGE)]
    for statement in found:
        promoted = announced and statement.start >= announced.end()
        yield statement._replace(weight=Weight.ANSWERED) if promoted else statement
    if undetermined and not found:
        yield Statement.at(undetermined, CANNOT_TELL, Weight.STATED)


def _resumes(text: str, unasserted: re.Match[str], statement: Statement) -> bool:
    """Whether the statement comes after the matter raised: "To decide this, adjust for Z"."""
    return any(text.find(mark, unasserted.end(), statement.start + 1) >= 0 for mark in ",:")


def _since_last_correction(found: list[Statement], passage: str, firm_from: Weight) -> list[Statement]:
    """Drops the statements that "wait" or "actually" replaced."""
    firm = [statement for statement in found if statement.weight >= firm_from] or found
    for previous, following in reversed(list(pairwise(firm))):
        if cues.CORRECTION.search(passage, previous.end, following.end):
            return [statement for statement in found if statement.start >= following.start]
    return found


def _has_alternative(chosen: Statement, found: list[Statement], passage: str, reader: Reader) -> bool:
    """Whether a different answer stands next to the chosen one, with only "or" and the like between."""
    index = found.index(chosen)
    for step in (-1, 1):
        near = index
        while 0 <= near + step < len(found):
            first, second = found[min(near, near + step)], found[max(near, near + step)]
            gap = passage[first.end : second.start]
            if "=" in gap or not (cues.BETWEEN_ALTERNATIVES.fullmatch(gap) or cues.ALTERNATIVE.match(gap)):
                break
            near += step
            if found[near].weight < min(chosen.weight, Weight.STATED) and not cues.ALTERNATIVE.match(gap):
                break
            if not reader.same(found[near].answer, chosen.answer):
                next_line = reader.shows_working and chosen.weight > Weight.MENTIONED
                return not next_line or bool(re.search("[a-z,]", gap))
    return False
