"""The catalogue's formats, each on a miniature file."""

import gzip

import pytest
from defusedxml import EntitiesForbidden

from lexigraph.links import Frequencies
from lexigraph.sources.entries import Entries, items
from lexigraph.sources.readers import (
    emoji,
    freedict,
    frequencies,
    inflections,
    linguameta,
    pairs,
    wiktionary_extracts,
    wordnets,
)

CASES = {
    "bli": (
        pairs.wiktionary_bli,
        {"als-en.all": "guet\tgood\n", "hr-en.all": "dobar\tgood\n"},
        {"wiktionary_pair gsw:guet en:good"},
    ),
    "pavlick": (
        pairs.pavlick,
        {"dict.de": "\ufeffgut\tGut\tgood, fine\r\nlachen\tto laugh\n"},
        {"crowd de:gut en:good", "crowd de:gut en:fine", "crowd de:lachen en:laugh"},
    ),
    "gatitos": (
        pairs.gatitos,
        {"en_sw.tsv": "good\tnzuri / njema (adj)\n", "en_ts.tsv": "good\tsiame\n"},
        {"glossary sw:nzuri en:good", "glossary sw:njema en:good"},
    ),
    "swadesh": (
        pairs.swadesh,
        {"eng-000.txt": "big\ngood\tfine\n", "deu-000.txt": "\ngut\tbrav\n"},
        {"glossary de:gut en:good", "glossary de:brav en:good"},
    ),
    "unimorph": (
        inflections.unimorph,
        {"aze": "sevmək\tsevir\tV;PRS\n\nsevmək\tsevmir\tV;NEG;PRS\n"},
        {"inflection az:sevir az:sevmək", "negated az:sevmir az:sevmək"},
    ),
    "omw": (
        wordnets.open_multilingual,
        {
            "wn-data-cmn.tab": "# Mini\tcmn\turl\tlicence\n00000010-s\tcmn:lemma\t快乐+的\n"
            "00000010-a\tcmn:def\t0\t高兴\n00000020-n\tlemma\tGAP!\n"
        },
        {"sense zh:快乐 @sense:00000010-a"},
    ),
    "princeton": (
        wordnets.princeton,
        {
            "data.adj": "  1 licence\n"
            '00000010 00 a 02 glad(p) 0 well_pleased 0 001 ! 00000020 a 0101 | joyful; "so glad"\n'
            "00000020 00 s 01 sad 0 001 & 00000010 a 0000 | \n",
            "index.adj": "glad a 2 1 ! 2 0 00000010 00000020\n",
        },
        {
            "gloss @sense:00000010-a en:joyful",
            "synonym en:well pleased en:glad",
            "antonym en:glad en:sad",
            "antonym @sense:00000010-a @sense:00000020-a",
            "related @sense:00000020-a @sense:00000010-a",
            "sense en:glad @sense:00000010-a",
            "rare_sense en:glad @sense:00000020-a",
        },
    ),
    "cldr": (
        emoji.cldr,
        {
            "de.xml": '<ldml><annotation cp="😀">froh | lustig</annotation>'
            '<annotation cp="😀" type="tts">Name</annotation>'
            '<annotation cp="{">Klammer</annotation><annotation cp="😢">↑↑↑</annotation></ldml>'
        },
        {"keyword @emoji:😀 de:froh", "keyword @emoji:😀 de:lustig"},
    ),
    "vuizur": (
        wiktionary_extracts.vuizur,
        {
            "Russian-English Wiktionary dictionary.tsv": "злой|злая|zloj\t"
            "<i>adj</i><br><ol><li>evil</li><li>angry</li></ol>\n"
        },
        {"definition ru:злой en:evil", "later_definition ru:злой en:angry", "inflection ru:злая ru:злой"},
    ),
    "buchmeier": (
        wiktionary_extracts.buchmeier,
        {"en-es-enwiktionary.txt": "# header\ngood {adj} (kind) :: bueno {m} /bweno/\n"},
        {
            "wiktionary es:bueno en:good",
            "sense es:bueno @sense:good (adj): kind",
            "sense en:good @sense:good (adj): kind",
            "gloss @sense:good (adj): kind en:kind",
        },
    ),
    "freedict": (
        freedict.dictd,
        {
            "freedict-deu-fra.index": "00databaseinfo\tA\tB\ngut\tA\tr\n",
            "freedict-deu-fra.dict.dz": gzip.compress(b'gut /gu:t/ <adj>\n1. bon, bien\n  "Beispiel"\n'),
        },
        {"dictionary de:gut fr:bon", "dictionary de:gut fr:bien"},
    ),
}


@pytest.mark.parametrize(("reader", "files", "expected"), CASES.values(), ids=CASES)
def test_links(write, rows, reader, files, expected):
    assert rows(reader([write(name, text) for name, text in files.items()])) == expected


def test_emoji_keywords_expand_no_entities(write):
    with pytest.raises(EntitiesForbidden):
        list(emoji.cldr([write("de.xml", '<!DOCTYPE a [<!ENTITY b "c">]><a>&b;</a>')]))


def test_tables_that_are_not_links(write):
    counts = write("de.txt", "Form\tFrequency\n\nGut\t400\ngut\t600\nnie\t0\n")
    assert list(frequencies.unilex([counts])) == [Frequencies("de", ["gut"], [3.0])]
    ranking = write("e.csv", "Emoji,Occurrences,Negative,Positive\n😀,10,1,7\n─,5,1,1\n")
    assert emoji.ranking([ranking]) == {"😀": (6, 10)}
    meta = write("l.tsv", "bcp_47_code\tendonym\testimated_number_of_speakers\nde\tDeutsch\t9\nfo\t\t\n")
    assert linguameta.facts([meta]) == {"de": {"endonym": "Deutsch", "speakers": 9}, "fo": {}}


def test_glosses(rows):
    assert items("bon {m}, bonne (rare (old)); bien!") == ["bon", "bonne", "bien"]
    entries = Entries()
    entries.define("es", "malos", "adj", ["plural of malo"])
    entries.define("es", "Mal", "name", ["evil"])
    entries.define("es", "perro", "noun", ["(derogatory) a cur", "one who is cruel to others"])
    assert rows(entries.drain()) == {
        "inflection es:malos es:malo",
        "word_class es:Mal @sense:class:name",
        "definition es:perro en:cur",
        "gloss es:perro en:derogatory",
        "gloss es:perro en:one who is cruel to others",
    }
