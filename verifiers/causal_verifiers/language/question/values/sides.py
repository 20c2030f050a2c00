"""Decides which value of its variable each phrase names."""

from __future__ import annotations

from collections.abc import Iterable
from functools import lru_cache
from itertools import combinations, product

from causal_verifiers.errors import Invalid, Unreadable
from causal_verifiers.language.question.tokens import is_number
from causal_verifiers.language.question.values.phrases import Phrase, Phrases
from causal_verifiers.language.question.values.word_senses import (
    COLOURS,
    GENERAL_SCALE,
    LIFE_SCALE,
    Sense,
    akin,
    sense_of,
)
from causal_verifiers.premises import BINARY

MAX_UNRELATED = 4  # groups of phrases for one variable that nothing relates to each other
TRUTH = dict.fromkeys(["1", "true", "yes", "on", "present"], "1") | dict.fromkeys(
    ["0", "false", "no", "off", "absent"], "0"
)
_PLAIN_DEGREES = ("high", "low")


def assign_values(phrases: Phrases, senses: dict[Phrase, Sense]) -> None:
    by_variable: dict[str, list[Phrase]] = {}
    for phrase in phrases.found.values():
        if phrase.words:
            by_variable.setdefault(phrase.variable, []).append(phrase)
    for variable, values in phrases.values.items():
        phrases.values[variable] = _in_order(variable, values, phrases)
    for variable, group in by_variable.items():
        if any(phrase.named is None for phrase in group):
            if len(phrases.values.get(variable, BINARY)) != 2 or variable in phrases.unoriented:
                raise Unreadable(f'"{group[0]}" does not name a value. Write "{variable} = value".')
            _split_in_two(variable, group, phrases, senses)
        else:
            _name_values(variable, group, phrases)
    for first, second in phrases.opposed:
        if first.variable != second.variable or first.value == second.value:
            raise Unreadable(f'"{first.phrase}" and "{second.phrase}" are not two values of one variable.')


def _name_values(variable: str, group: list[Phrase], phrases: Phrases) -> None:
    """Each phrase spells its value, as in "price = high"."""
    spelled = list(dict.fromkeys(phrase.words.lower() for phrase in group))
    listed = phrases.values.get(variable)
    if listed:
        meant = {TRUTH.get(value.lower(), ""): value for value in listed}
        values = {word: meant[truth] for word, truth in TRUTH.items() if truth in meant}
        values |= {value.lower(): value for value in listed}
    elif all(word in TRUTH for word in spelled):
        values = TRUTH
    else:
        if len(spelled) == 1:
            spelled.append(
                spelled[0].removeprefix("not ") if spelled[0].startswith("not ") else f"not {spelled[0]}"
            )
        elif len(spelled) > 2 and any(word.startswith("not ") for word in spelled):
            raise Unreadable(f"The values of {variable} overlap: {', '.join(spelled)}.")
        elif "0" not in spelled and "1" in spelled and any(words == "0" for _, words in phrases.found):
            raise Unreadable(f"It is not clear whether {variable} can also be 0.")
        else:
            phrases.notes.append(only_values_note(variable, spelled))
        values = {word: word for word in spelled}
        phrases.values[variable] = _in_order(variable, tuple(spelled), phrases)
    for phrase in group:
        if phrase.words.lower() not in values:
            raise Invalid(
                f"{variable} has no value {phrase.words}. Its values are {', '.join(listed or ())}."
            )
        phrase.value = values[phrase.words.lower()]


def only_values_note(variable: str, values: Iterable[str]) -> str:
    """The assumption that the values which a text names are all that the variable has."""
    return f"{variable} has no values but {', '.join(sorted(values))}."


def _in_order(variable: str, values: tuple[str, ...], phrases: Phrases) -> tuple[str, ...]:
    """The values with the reference level first, where their words show which that is."""
    if all(is_number(value) and value.isdigit() for value in values):
        return tuple(sorted(values, key=int))
    if len(values) != 2:
        return values
    stems = frozenset(word for value in values for word in sense_of(value).stems)
    name, senses = sense_of(variable), [sense_of(value, stems) for value in values]
    first, second = (_sign(sense, name) if sense.stems else 0 for sense in senses)
    if {value.lower() for value in values} <= TRUTH.keys():
        first, second = (int(TRUTH[value.lower()]) for value in values)
    if first == second:
        phrases.unoriented.add(variable)
    elif any(scale == GENERAL_SCALE for scale, _ in senses[0].scales) and values[0].lower() not in TRUTH:
        phrases.graded.add(variable)
    return values[::-1] if first > second else values


def _beyond(sense: Sense, name: Sense) -> frozenset[str]:
    """The plain words of a phrase that are not the variable's own."""
    return frozenset(word for word in sense.plain if not any(akin(word, part) for part in name.stems))


def _sign(sense: Sense, name: Sense) -> int:
    """1 if the phrase says that what the variable names is there, -1 if it is not, 0 if unclear."""
    own_scales, sign = dict(name.scales), sense.sign * name.sign
    if _beyond(sense, name):
        return 0
    for scale, end in sense.scales:
        if scale in own_scales:
            sign *= end * own_scales[scale]
        elif scale == GENERAL_SCALE:
            sign *= end
        else:
            return 0
    return sign


@lru_cache(maxsize=4096)
def _relation(first: Sense, second: Sense, name: Sense) -> int:
    """1 for the same value, -1 for opposite values, 0 if the words do not show."""
    if both_signed := _sign(first, name) * _sign(second, name):
        return both_signed
    relation = first.sign * second.sign
    ends, other_ends = dict(first.scales), dict(second.scales)
    shared = ends.keys() & other_ends.keys()
    if shared:
        if any(scale != GENERAL_SCALE for scale in ends.keys() ^ other_ends.keys()) or name in (
            first,
            second,
        ):
            return 0
        for scale in shared:
            relation *= ends[scale] * other_ends[scale]
        return relation
    colours, other_colours = first.stems & COLOURS, second.stems & COLOURS
    if colours and other_colours:
        return relation if colours == other_colours else -relation if first.sign == second.sign == 1 else 0
    if ends or other_ends:
        recovers, bare = (first, second) if ends else (second, first)
        if recovers.scales == ((LIFE_SCALE, 1),) and recovers.plain and not bare.scales and _sign(bare, name):
            return -relation  # to recover from something is not to have it
        return 0
    fewer, more = sorted((_beyond(first, name), _beyond(second, name)), key=len)
    return relation if fewer and all(any(akin(word, other) for other in more) for word in fewer) else 0


def _is_a_kind_of(words: str, variable: str) -> bool:
    """Beside plain "recovery", "fast recovery" is a kind of it, and not one of its two values."""
    adjective, _, rest = words.partition(" ")
    if rest != variable or adjective in _PLAIN_DEGREES or adjective.endswith(("ing", "ed", "s")):
        return False
    sense = sense_of(adjective)
    return bool(sense.stems) and sense.sign == 1 and all(scale == GENERAL_SCALE for scale, _ in sense.scales)


def _split_in_two(variable: str, group: list[Phrase], phrases: Phrases, senses: dict[Phrase, Sense]) -> None:
    """Sorts loose phrases into their variable's two values. Its name alone is the positive one."""
    name, named_alone = sense_of(variable), (variable, "") in phrases.found
    bare = phrases.positive(variable).phrase
    for phrase in group if named_alone else ():
        if _is_a_kind_of(phrase.words.lower(), variable.lower()):
            raise Unreadable(f'It is not clear whether "{phrase}" is the same as "{variable}".')
    members = [bare, *group]
    sense = {**senses, bare: name}
    for phrase in group:
        if phrase.named and phrase.words.lower() in TRUTH:
            sense[phrase] = name._replace(sign=name.sign * (1 if TRUTH[phrase.words.lower()] == "1" else -1))
    relations = [(a, b, _relation(sense[a], sense[b], name)) for a, b in combinations(members, 2)]
    relations += [
        (a.phrase, b.phrase, -1 if a.flipped == b.flipped else 1)
        for a, b in phrases.opposed + phrases.unlike
        if a.variable == b.variable == variable
    ]
    # Each phrase's place: the first phrase that it is related to, and whether it names the same value.
    place = {phrase: (phrase, 1) for phrase in members}
    for a, b, relation in relations:
        (root, side), (other_root, other_side) = place[a], place[b]
        if relation and root is other_root and side * other_side != relation:
            raise Unreadable(f'It is not clear whether "{a}" and "{b}" are the same value of {variable}.')
        if relation and root is not other_root:
            if members.index(other_root) < members.index(root):
                root, other_root = other_root, root
            turn = side * other_side * relation
            place = {p: (root, s * turn) if r is other_root else (r, s) for p, (r, s) in place.items()}

    roots = list(
        dict.fromkeys(place[phrase][0] for phrase in sorted(group, key=lambda p: place[p][0] is not bare))
    )
    if len(roots) > MAX_UNRELATED:
        raise Unreadable(f"{variable} is described in too many ways to tell its values apart.")
    turns = [(1, *rest) for rest in product((-1, 1), repeat=len(roots) - 1)]
    reason = f'it is not clear whether "{roots[0]}" and "{roots[-1]}" are the same value of {variable}'
    turn_of = dict(zip(roots, phrases.choices.pick(turns, reason, "peer"), strict=True))
    sides = {phrase: place[phrase][1] * turn_of[place[phrase][0]] for phrase in group}
    low, high = phrases.values.get(variable, BINARY)
    upright = 1 if roots[0] is bare else _usually_positive(sides, phrases, sense)
    if roots[0] is not bare:
        phrases.unoriented.add(variable)
        if upright:
            phrases.usually_positive[variable] = high
    for phrase, side in sides.items():
        phrase.value = high if side == (upright or 1) else low
        phrases.notes.append(f'"{phrase}" was read as {variable} = {phrase.value}.')


def _usually_positive(sides: dict[Phrase, int], phrases: Phrases, sense: dict[Phrase, Sense]) -> int:
    """The side that the other negates, or whose probability is stated, or the upper end of a scale; or 0."""
    reported = {side for phrase, side in sides.items() if phrase in phrases.reported}
    negated = {side for phrase, side in sides.items() if sense[phrase].sign < 0}
    upper = {side * sense[p].sign * end for p, side in sides.items() for _, end in sense[p].scales}
    candidates = ({-side for side in negated}, reported, upper)
    return next((candidate.pop() for candidate in candidates if len(candidate) == 1), 0)
