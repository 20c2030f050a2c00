"""The local methods, by name. Nothing heavy is imported until one is asked for."""

from enum import StrEnum
from pathlib import Path

from causal_agent.commonsense.events import CannotJudge
from causal_agent.commonsense.judge import Judge


class Method(StrEnum):
    READOUT = "readout"
    CESAR = "cesar"
    ROCK = "rock"
    CEQ = "ceq"


def load_judge(method: Method | str = Method.READOUT, known_pairs: Path | None = None) -> Judge:
    """Downloads the method's models the first time. Raises `MissingExtra`, `CannotJudge` or `BadFile`."""
    match Method(method):
        case Method.CEQ:
            from causal_agent.commonsense.ceq import Ceq
            from causal_agent.commonsense.files import read_pairs

            if not known_pairs:
                raise CannotJudge(
                    "CEQ counts words in known causes and effects. Give them with --pairs FILE."
                )
            return Ceq(read_pairs(known_pairs))
        case Method.ROCK:
            from causal_agent.commonsense.rock import Rock
            from causal_agent.commonsense.rock_models import HubEventModels

            return Rock(HubEventModels())
        case Method.READOUT | Method.CESAR:
            from causal_agent.commonsense.cesar import Cesar
            from causal_agent.commonsense.encoder import PairEncoder
            from causal_agent.commonsense.readout import Readout

            return (Cesar if method == Method.CESAR else Readout)(PairEncoder())
