import random
import textwrap

import pytest

from causal_agent.knowledge.extraction import sentence_spans
from causal_agent.knowledge.extraction.wording import Wording


def sentences(text):
    return [text[start:end] for start, end in sentence_spans(text)]


@pytest.mark.parametrize(
    "parts",
    [
        ["Mr. Smith of the U.S. Senate met Gen. Lee on Jan. 5 in St. Louis.", "Prices rose 2.5%."],
        ['"It is bad.', 'It caused harm," he said.', "“Go home.”", "They left."],
        ["They met Ms. Lee and Cllr. Ray in Ft. Worth.", "She has MS.", "It rained."],
        ['"Why?" he asked.', "Nobody knew 😀 or said \ud83d so.", "George W. Bush left."],
    ],
)
def test_prose_is_split_where_its_sentences_end(parts):
    for space in (" ", "  ", "\n", "\r\n\r\n"):
        assert sentences(f"{space}{space.join(parts)}{space}") == parts


def test_a_headline_stands_alone_and_wrapped_lines_do_not():
    body = [
        "The storm that came ashore on Friday near New Orleans closed the port for a week.",
        "Trade fell.",
    ]
    for width in range(30, 70):
        found = sentences(f"Storm shuts port\n{textwrap.fill(' '.join(body), width)}\n")
        if any(line[0].islower() for line in textwrap.wrap(" ".join(body), width)):
            assert [" ".join(it.split()) for it in found] == ["Storm shuts port", *body], width


def test_the_spans_of_any_text_are_in_order_and_lose_only_space():
    chance = random.Random(0)
    pieces = [
        "Dr.",
        "A",
        "b",
        ".",
        "?",
        '"',
        "“",
        " ",
        " ",
        "\n",
        "\r",
        "\u2028",
        "\xa0",
        "é",
        "😀",
        "(",
        ")",
        "\0",
    ]
    for _ in range(2000):
        text = "".join(chance.choices(pieces, k=chance.randrange(20)))
        found = sentences(text)
        assert all(it and it == it.strip() for it in found), text
        assert "".join("".join(found).split()) == "".join(text.split())


def test_a_tokenised_sentence_is_spelt_as_the_plain_one():
    plain = "Sunday’s clash (near Pune) didn't hurt 1,000 “farmers”, a 40-year-old said."
    tokenised = "Sunday ’ s clash ( near Pune ) did n't hurt 1,000 `` farmers '' , a 40 - year-old said ."
    assert Wording(plain).text == Wording(tokenised).text
    assert Wording(plain).text.startswith("Sunday's clash (near Pune) didn't hurt 1,000")
