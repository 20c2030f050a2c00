"""One reader for each form of answer. Each is loaded on first use, as its patterns are slow to compile."""

from functools import cache
from importlib import import_module

from causal_verifiers.answers import Form
from causal_verifiers.language.reply.asked import Asked
from causal_verifiers.language.reply.reader import Reader
from causal_verifiers.queries.quantities import Compare, Effect

_READERS = {
    Form.YES_NO: "yes_no.YesNoReader",
    Form.CHOICE: "choices.ChoiceReader",
    Form.SET: "sets.SetReader",
    Form.SETS: "sets.SetsReader",
    Form.PATH: "paths.PathReader",
    Form.PATHS: "paths.PathsReader",
    Form.NUMBER: "numbers.NumberReader",
    Form.FORMULA: "formulas.FormulaReader",
    Form.GRAPH: "paths.GraphReader",
    Form.INDEPENDENCES: "independences.IndependencesReader",
}


def reader_for(form: Form, asked: Asked) -> Reader:
    takes_a_value = isinstance(asked.query, Compare) and isinstance(asked.query.quantity, Effect)
    return _load("yes_no.YesNoOrValueReader" if takes_a_value else _READERS[form])(asked)


@cache
def _load(reader: str) -> type[Reader]:
    module, _, name = reader.partition(".")
    loaded: type[Reader] = getattr(import_module(f"{__name__}.{module}"), name)
    return loaded
