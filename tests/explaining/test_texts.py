import json
from html.parser import HTMLParser

import pytest
from hypothesis import given
from hypothesis import strategies as st

import lexigraph

TEXT = "The food was not good, but the staff were very friendly."
HOSTILE = st.lists(
    st.sampled_from(
        ["<img src=x onerror=a()>", "</span>", '"', "&amp;", "$", "\x1b[2J", "\u202e", " awful ", "<3", "½"]
    )
).map("".join)


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.text = set(), ""
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        self.tags |= {tag, *(name for name, _ in attrs)}

    def handle_data(self, data):
        self.text += data


def test_a_text_shows_each_words_contribution_rule_and_seed():
    found = lexigraph.explain(TEXT, "en")
    rows = {line.split()[0]: line for line in str(found).splitlines()[3:]}
    assert found.analysis == lexigraph.analyze(TEXT, "en")
    assert "negated, contrast" in rows["good"]
    assert "intensified" in rows["friendly"]
    assert lexigraph.explain("Wunderschön!", "de").seeds == {
        "Wunderschön": lexigraph.load("de").entry("wunderschön").seed
    }


def test_the_rows_add_up_to_the_evidence():
    found = lexigraph.explain(TEXT + " It was a day in town, at the usual place near the river.", "en")
    total = sum(value for value in (float(cells[2]) for cells, _ in found._rows()))
    assert total == pytest.approx(found.analysis.positive - found.analysis.negative, abs=0.05)


def test_a_scorer_with_own_words_is_explained():
    found = lexigraph.explain("awful and so Blorpy", lexigraph.Scorer("en", add={"blorpy": -1}))
    assert (found.matches[-1].word, found.analysis.label) == ("Blorpy", "negative")
    assert (found.seeds["Blorpy"], found.seeds["awful"]) == ("(your word)", "awful")


def test_the_commands_show_and_measure_a_correction(run, tmp_path):
    (fixes := tmp_path / "fixes.csv").write_text("word,score\nsick,0.8\n")
    assert "positive" in run("explain", "--lang", "en", "--add", fixes, "sick")
    (labels := tmp_path / "labels.csv").write_text("label,text\npos,sick\nneg,awful\n")
    assert run("evaluate", "--lang", "en", "--add", fixes, "--texts", labels).endswith("1.000\t1.000\t1.000\t2\n")


@pytest.mark.parametrize("text", ["", None])
def test_no_text_is_no_evidence(text):
    assert "no evidence" in str(lexigraph.explain(text, "en"))


@given(HOSTILE)
def test_markup_and_control_codes_stay_text(text):
    allowed = {"div", "p", "span", "b", "br", "bdi", "table", "tr", "th", "td", "style", "title", "dir"}
    for found in (lexigraph.explain(text, "en"), lexigraph.explain_word(text, "en")):
        page = Page(found._repr_html_())
        assert page.tags <= allowed
        assert page.text.strip().startswith(text.replace("\x1b", "\ufffd").replace("\u202e", "\ufffd").strip())
        assert "\x1b[2J" not in found.render(colour=True)


def test_the_command(run):
    assert "\x1b" not in run("explain", "--lang", "en", TEXT)
    assert "94mfriendly\x1b[0m" in run("explain", "--lang", "en", "--colour", stdin=TEXT)
    found = json.loads(run("explain", "--lang", "en", "--format", "json", TEXT))
    assert found["score"] == lexigraph.score(TEXT, "en")
    assert f"seed {lexigraph.load('de').entry('herrlich').seed} (en)" in run("explain", "--lang", "de", "Herrlich")
