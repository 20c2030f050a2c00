"""One reader for each form of answer."""

from causal_verifiers.answers import Form
from causal_verifiers.language.reply.asked import Asked
from causal_verifiers.language.reply.forms.choices import ChoiceReader
from causal_verifiers.language.reply.forms.formulas import FormulaReader
from causal_verifiers.language.reply.forms.independences import IndependencesReader
from causal_verifiers.language.reply.forms.numbers import NumberReader
from causal_verifiers.language.reply.forms.paths import GraphReader, PathReader, PathsReader
from causal_verifiers.language.reply.forms.sets import SetReader, SetsReader
from causal_verifiers.language.reply.forms.yes_no import YesNoOrValueReader, YesNoReader
from causal_verifiers.language.reply.reader import Reader
from causal_verifiers.queries.quantities import Compare, Effect

_READERS: dict[Form, type[Reader]] = {
    Form.YES_NO: YesNoReader,
    Form.CHOICE: ChoiceReader,
    Form.SET: SetReader,
    Form.SETS: SetsReader,
    Form.PATH: PathReader,
    Form.PATHS: PathsReader,
    Form.NUMBER: NumberReader,
    Form.FORMULA: FormulaReader,
    Form.GRAPH: GraphReader,
    Form.INDEPENDENCES: IndependencesReader,
}


def reader_for(form: Form, asked: Asked) -> Reader:
    if isinstance(asked.query, Compare) and isinstance(asked.query.quantity, Effect):
        return YesNoOrValueReader(asked)
    return _READERS[form](asked)
