import json

import pytest

from causal_agent.knowledge.extraction import load_extractor
from causal_agent.models.endpoint import ModelError
from tests.support.chat_server import says
from tests.support.relations import in_words

UNMARKED = {"signal": "", "prevents": False, "negated": False, "possible": False, "purpose": False}


def reply(*relations):
    return json.dumps({"relations": [UNMARKED | it for it in relations]})


def test_quotations_are_located_and_invented_ones_dropped(server):
    text = "Rain fell in Spain , and Sunday ’ s rain stopped play ."
    answer = reply(
        {"cause": "rain", "effect": "Play.", "signal": "stopped", "prevents": True},
        {"cause": "Sunday's rain", "effect": "Spain", "signal": "because", "negated": True},
        {"cause": "snow", "effect": "play"},
        {"cause": "pain", "effect": "play"},
        {"cause": "", "effect": "play"},
        {"cause": "stopped play", "effect": "play"},
    )
    server.script = [says(f"<think>{{hm}}</think>```json\n{answer}\n```")]
    (found,) = load_extractor(model="m", base_url=server.url).extract([text])
    assert in_words(text, found) == ["Sunday ’ s rain -> Spain negated", "rain -| play"]
    assert [it.signal and text[slice(*it.signal)] for it in found] == [None, "stopped"]
    assert found[1].cause[0] == text.index("rain stopped")


@pytest.mark.parametrize(
    ("response", "message"), [(says("Rain."), "not the JSON"), (says('{"rel', "length"), "cut off")]
)
def test_an_unreadable_reply_is_an_error_and_not_an_absence_of_relations(server, response, message):
    server.script = [response]
    with pytest.raises(ModelError, match=message):
        load_extractor(model="m", base_url=server.url).extract(["Rain stopped play."])
