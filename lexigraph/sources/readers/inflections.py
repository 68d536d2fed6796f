"""Tables of inflected forms."""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from lexigraph.linguistics.codes import from_tag
from lexigraph.links import Batch, Relation
from lexigraph.sources.entries import Entries
from lexigraph.sources.readers import lines

# Full paradigms run to millions of forms a language. Beyond these shortest ones, only attested forms are kept.
_SHORTEST_FORMS = 10


def unimorph(files: list[Path]) -> Iterator[Batch]:
    entries = Entries()
    for path in files:
        language = from_tag(path.name) or path.name
        for line in lines(path):
            lemma, form, features = [*line.split("\t"), "", ""][:3]
            if "NEG" in features.split(";"):
                entries.add(Relation.NEGATED, language, form, language, lemma)
            elif form:
                entries.inflect(language, lemma, [form])
        yield from entries.drain()


def simplemma(files: list[Path]) -> Iterator[Batch]:
    import wordfreq
    from simplemma.strategies.dictionaries import DefaultDictionaryFactory

    entries, factory = Entries(), DefaultDictionaryFactory(cache_max_size=1)
    counted = {from_tag(code): path for code, path in wordfreq.available_languages().items()}
    for path in files:
        language = from_tag(path.stem) or path.stem
        bands = wordfreq.read_cBpack(counted[language]) if language in counted else []
        attested = {word for band in bands for word in band}
        paradigms = defaultdict(list)
        for form, lemma in factory.get_dictionary(path.stem).items():
            paradigms[lemma].append(form)
        for lemma, forms in paradigms.items():
            kept = [form for form in forms if form.casefold() in attested]
            if kept or not attested:
                entries.inflect(language, lemma, dict.fromkeys(kept + sorted(forms, key=len)[:_SHORTEST_FORMS]))
        yield from entries.drain()
