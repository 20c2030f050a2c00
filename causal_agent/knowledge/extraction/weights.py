"""The tagger's own weights on disk: NumPy arrays in float16, which hold no code."""

from pathlib import Path
from typing import Any, NamedTuple
from zipfile import BadZipFile

import numpy as np
from numpy.typing import NDArray

from causal_agent.knowledge.extraction.relation import CannotExtract

WEIGHTS = Path(__file__).with_name("weights.npz")
FORMAT_VERSION = 1


class Weights(NamedTuple):
    encoder: str  # its name on the hub
    layers: int  # how many of the encoder's are run
    arrays: dict[
        str, NDArray[Any]
    ]  # "head.NAME"; "layers.NAME.peaks", and ".down" and ".up" if it is changed

    def save(self, path: Path) -> None:
        halved: dict[str, Any] = {name: array.astype(np.float16) for name, array in self.arrays.items()}
        with path.open("wb") as file:
            np.savez_compressed(
                file, version=FORMAT_VERSION, encoder=self.encoder, layers=self.layers, **halved
            )


def read_weights(path: Path) -> Weights:
    try:
        with np.load(path) as archive:
            arrays = dict(archive)
        version, encoder, layers = (arrays.pop(name).item() for name in ("version", "encoder", "layers"))
    except (OSError, ValueError, KeyError, EOFError, BadZipFile) as error:
        raise CannotExtract(f"{path} does not hold a tagger's weights. ({error})") from None
    if version != FORMAT_VERSION:
        raise CannotExtract(f"{path} is in format {version}, and this release reads format {FORMAT_VERSION}.")
    return Weights(encoder, layers, {name: array.astype(np.float32) for name, array in arrays.items()})
