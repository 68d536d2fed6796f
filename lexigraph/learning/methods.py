"""The methods by name. Each is imported only when it is used."""

import importlib
import inspect
import os
from pathlib import Path
from typing import TYPE_CHECKING, Any

from lexigraph.errors import InputError

if TYPE_CHECKING:
    from lexigraph.learning.model import Model
    from lexigraph.learning.resources import Resources

METHODS = {
    "lexicon": "baselines.Plain",
    "adapt": "adapt.Adapt",
    "ngrams": "baselines.Ngrams",
    "vectors": "vectors.Vectors",
    "senses": "senses.Senses",
    "exact": "senses.Exact",
    "random": "senses.Random",
    "cnn": "neural.cnn.Cnn",
    "elsa": "neural.elsa.Elsa",
    "brae": "neural.brae.Brae",
    "encoder": "neural.encoder.Encoder",
    "encoder+lexicon": "neural.encoder.Joined",
}


def _class(method: str) -> "type[Model]":
    if method not in METHODS:
        raise InputError(f"unknown method {method!r}; choose one of {', '.join(METHODS)}")
    module, _, name = METHODS[method].rpartition(".")
    found: type[Model] = getattr(importlib.import_module(f"lexigraph.learning.{module}"), name)
    return found


def options_of(method: str) -> set[str]:
    """The names of the options that `create` takes for a method."""
    return set(inspect.signature(_class(method)).parameters) - {"resources"}


def create(method: str, resources: "Resources | None" = None, **options: Any) -> "Model":
    """A model that is ready to `fit`."""
    from lexigraph.learning.resources import Resources

    if unknown := set(options) - options_of(method):
        raise InputError(f"the method {method} has no option {min(unknown)!r}")
    return _class(method)(resources or Resources(), **options)


def load(folder: str | os.PathLike[str], **resources: Any) -> "Model":
    """A saved model. Keywords of `Resources` replace those that it was trained with."""
    from lexigraph.files.atomic import whole
    from lexigraph.files.manifests import MANIFEST, reading
    from lexigraph.learning import saving
    from lexigraph.learning.resources import Resources

    path = whole(Path(folder).expanduser())
    if saving.is_adapted(path):
        return create("adapt", Resources(lexicons=path)).restore({}, {})
    manifest, arrays = saving.read(path)
    with reading(path / MANIFEST):
        given = {name: value for name, value in resources.items() if value}
        if given.keys() & {"sources", "mirror"}:
            given.setdefault("graph", None)
        model = create(manifest["method"], Resources(**manifest["resources"] | given))
        return model.restore(manifest["state"], arrays)
