import pytest

from causal_agent.knowledge.topics.masking import Masker
from causal_agent.knowledge.topics.phrase import phrase_of


def phrase(span, *others):
    sentence = f"{span} worried many people."
    return phrase_of(Masker([sentence, *others]).masked(sentence, (0, len(span))))


@pytest.mark.parametrize(
    ("span", "name"),
    [
        ("A sharp rise in oil prices across the region", "rising oil prices"),
        ("Oil prices in Europe rose by 5%", "rising oil prices"),
        ("Prices went up", "rising prices"),
        ("Sea level rise", "rising sea level"),
        ("High interest rates", "rising interest rates"),
        ("The central bank raised interest rates", "rising interest rates"),
        ("A 20 percent drop in sales", "falling sales"),
        ("Prices fell from $5 to $4", "falling prices"),
        ("Unemployment to fall", "falling unemployment"),
        ("Tax cuts", "falling tax"),
        ("A lack of clean water", "lack of clean water"),
        ("Water shortages", "shortage of water"),
        ("Cheaper batteries", "falling price of batteries"),
        ("Used car prices rose by 18%", "rising used car prices"),
        ("Rising insurance premiums", "rising insurance premiums"),
        # These only look like a change.
        ("Protests over rising prices", "protests over rising prices"),
        ("Protests over a lack of water", "protests over a lack of water"),
        ("A man fell from the roof", "man fell from the roof"),
        ("The fall of the government", "fall of the government"),
        ("Power cuts in Lagos", "power outage"),
        ("Falling ill", "falling ill"),
        ("A storm surge", "storm surge"),
        ("The high school", "high school"),
        ("More than 200 deaths", "deaths"),
        ("The plant shut down", "plant shut"),
        # Names, dates and amounts go, unless they are the thing itself.
        ("Floods in Kenya on Monday", "floods"),
        ("Joe Biden's resignation", "resignation"),
        ("A $3 billion fine", "fine"),
        ("Hurricane Dorian", "hurricane"),
        ("The COVID-19 pandemic", "covid-19 pandemic"),
        ("El Niño", "el niño"),
        # A place goes, but not what the thing is of.
        ("Floods in coastal towns", "floods"),
        ("Delays in shipping", "delays in shipping"),
        ("In response to the outbreak", "outbreak"),
    ],
)
def test_the_name_of_a_span(span, name):
    assert phrase(span).name == name


def test_the_article_shows_whether_a_first_word_is_a_name():
    assert phrase("Acme layoffs", "Workers at Acme met.").name == "layoffs"
    assert phrase("Steel layoffs", "Workers in steel met.").name == "steel layoffs"


@pytest.mark.parametrize("span", ["This", "What he did", "It happened", "This issue"])
def test_words_that_name_nothing(span):
    assert phrase(span) is None
