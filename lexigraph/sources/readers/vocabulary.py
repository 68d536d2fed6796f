"""The whole words in a multilingual encoder's vocabulary: a word list for languages that have no other."""

import json
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

import regex

from lexigraph.errors import MissingExtraError
from lexigraph.linguistics.codes import from_tag
from lexigraph.links import Batch, Frequencies

_WORD = regex.compile(r"[\p{Ll}\p{Lo}][\p{Ll}\p{Lo}\p{M}]{3,}")
_LEAST_PROBABILITY = 0.15
# All that is known is that they are not rare. A real list's higher figure wins.
_ZIPF = 3.2


def word_pieces(files: list[Path]) -> Iterator[Batch]:
    try:
        from py3langid.langid import MODEL_FILE, LanguageIdentifier
    except ImportError as error:
        raise MissingExtraError("Reading an encoder's vocabulary", "sources") from error

    detector, words = LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True), defaultdict(list)
    (path,) = (path for path in files if path.name == "tokenizer.json")
    for word in filter(_WORD.fullmatch, json.loads(path.read_bytes())["model"]["vocab"]):
        code, probability = detector.classify(f" {word} ")
        if probability >= _LEAST_PROBABILITY and (language := from_tag(code)) and language != "en":
            words[language].append(word)
    for language, found in words.items():
        yield Frequencies(language, found, [_ZIPF] * len(found))
