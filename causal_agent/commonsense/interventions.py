"""What might have happened in an event's place."""

from collections.abc import Sequence
from itertools import islice

from causal_agent.commonsense.events import mid_sentence, words
from causal_agent.commonsense.language_models import Blank, BlankFiller, SentenceWriter
from causal_agent.prompts import render_prompt

MAX_WORDS_REPLACED = 3
ACTIONS_SAMPLED = 6
ACTIONS_KEPT = 4
SEQUELS_PER_COVARIATE = 2
_DETERMINERS = ("the", "a", "an", "my", "your", "his", "her", "its", "our", "their")
_NEGATIONS = ("not", "never")
_FUNCTION_WORDS = words(
    "a an the this that these those i you he she it we they me him her us them my your his its our their "
    "am is are was were be been being has have had do does did will would can could to of in on at by for "
    "with from into onto over as and or but not never there some very"
)


def agent_of(event: str) -> str:
    """The sentence's opening noun or pronoun."""
    tokens = event.rstrip(".!?").split()
    return " ".join(tokens[: 2 if tokens[0].lower() in _DETERMINERS else 1])


def other_actions(agents: Sequence[str], writer: SentenceWriter) -> list[list[str]]:
    """For each agent, sentences in which it does something else."""
    endings = writer.finish([render_prompt("rock_action", agent=agent) for agent in agents], ACTIONS_SAMPLED)
    return [[agent + it for it in texts[:ACTIONS_KEPT]] for agent, texts in zip(agents, endings, strict=True)]


def other_sequels(
    events: Sequence[str], covariates: Sequence[list[str]], writer: SentenceWriter
) -> list[list[str]]:
    """For each event, what its agent might have done next after each of its covariates."""
    agents = list(map(agent_of, events))
    prompts = [
        f"{render_prompt('rock_sequel', event=covariate)} {mid_sentence(agent).rstrip('.')}"
        for agent, own in zip(agents, covariates, strict=True)
        for covariate in own
    ]
    endings = iter(writer.finish(prompts, SEQUELS_PER_COVARIATE))
    return [
        [agent + text for texts in islice(endings, len(own)) for text in texts]
        for agent, own in zip(agents, covariates, strict=True)
    ]


def edited_copies(events: Sequence[str], filler: BlankFiller) -> list[list[str]]:
    """For each sentence, its negation, and copies with the agent, the action or its object replaced.

    These three are taken to be the first words of content. Each is blanked, and the model refills it.
    """
    sentences = [event.rstrip(".!?").split() for event in events]
    blanks = [_word_blanks(tokens) for tokens in sentences]
    gaps = [[_blank(tokens, at, at) for at in range(1, min(len(tokens), 5))] for tokens in sentences]
    fillings = iter(
        filler.fill(
            [it for parts in zip(blanks, gaps, strict=True) for part in parts for it in part], _NEGATIONS
        )
    )
    found = []
    for tokens, own_blanks, own_gaps in zip(sentences, blanks, gaps, strict=True):
        replaced = [
            blank.left + word + blank.right
            for blank in own_blanks
            for word in _new_words(next(fillings).likeliest, tokens)[:1]
        ]
        negations = [
            (chance, f"{gap.left} {word}{gap.right}")
            for gap in own_gaps
            for word, chance in zip(_NEGATIONS, next(fillings).chances, strict=True)
        ]
        found.append([*_opposite(tokens, negations), *replaced])
    return found


def _blank(tokens: list[str], start: int, end: int) -> Blank:
    return Blank(" ".join(tokens[:start]), "".join(f" {token}" for token in tokens[end:]) + ".")


def _word_blanks(tokens: list[str]) -> list[Blank]:
    places = (
        at for at, token in enumerate(tokens) if token.isalpha() and token.lower() not in _FUNCTION_WORDS
    )
    return [_blank(tokens, at, at + 1) for at in islice(places, MAX_WORDS_REPLACED)]


def _new_words(candidates: list[str], tokens: list[str]) -> list[str]:
    """Words of content that are not a form of one that the sentence has."""
    openings = {token.lower()[:4] for token in tokens}
    return [
        candidate
        for candidate in candidates
        if (word := candidate.strip().lower()).isalpha()
        and (candidate[0] == " " or candidate[0].isupper())  # not the end of another word
        and word not in _FUNCTION_WORDS
        and word[:4] not in openings
    ]


def _opposite(tokens: list[str], negations: list[tuple[float, str]]) -> list[str]:
    """The sentence without its negation if it has one, or else with one where the model likes it best."""
    irregular = {"can't": "can", "cannot": "can", "won't": "will"}
    plain = [irregular.get(it, it.removesuffix("n't")) for it in tokens if it not in _NEGATIONS]
    if plain != tokens:
        return [" ".join(plain) + "."]
    return [max(negations)[1]] if negations else []
