"""Learning from labelled texts: one interface over an adapted lexicon and several cross-lingual classifiers."""

from lexigraph.learning.methods import METHODS, create, load
from lexigraph.learning.model import Examples, Model
from lexigraph.learning.resources import Resources

__all__ = ["METHODS", "Examples", "Model", "Resources", "create", "load"]
