import shutil

import pytest

import lexigraph

playwright = pytest.importorskip("playwright.sync_api")
expect = playwright.expect
CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
pytestmark = pytest.mark.skipif(not CHROMIUM, reason="needs Chromium")


@pytest.fixture(scope="module")
def browser():
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=CHROMIUM, args=["--disable-quic", "--disable-gpu"])


@pytest.fixture
def page(browser, release, serve):
    with browser.new_context(viewport={"width": 320, "height": 640}) as context:
        page, problems = context.new_page(), []
        page.on("pageerror", lambda error: problems.append(error))
        page.on("dialog", lambda dialog: (problems.append(dialog.message), dialog.dismiss()))
        page.goto(serve(release))
        yield page
        assert not problems


def look_up(page, lang, word):
    page.select_option("#language", lang)
    page.fill("#word", word)
    return page.locator("#result")


def test_the_page_finds_what_the_lexicon_finds(page, release):
    asked = [("de", " GROSSARTIG "), ("de", "U\u0308bel"), ("de", "wort6999"), ("tr", "ILIK"), ("tr", "İYİ")]
    for lang, word in [*asked, ("sr", "ЛОШ"), ("ar", "جَمِيل"), ("en", "__proto__")]:
        entry = lexigraph.load(lang, lexicons=release).entry(word)
        shown = f"{entry.word}{entry.score:+.2f}".replace("-", "−")
        expect(look_up(page, lang, word).locator(".headline")).to_have_text(shown)
    expect(look_up(page, "de", "constructor")).to_contain_text("is not in the German lexicon")


def test_markup_stays_text(page):
    expect(look_up(page, "en", "<img src=x onerror=alert(1)>")).to_contain_text("<b>seed</b>")
    page.goto(page.url.partition("#")[0] + "#lang=<i>&word=<img src=y onerror=alert(2)>")
    expect(page.locator("#result")).to_contain_text("<img src=y onerror=alert(2)>")
    assert page.locator("img, b, i").count() == 0


def test_right_to_left_words_fit_a_narrow_screen(page):
    word = look_up(page, "ar", "سيء" * 20).locator(".headline bdi")
    for element in (word, page.locator("#word")):
        expect(element).to_have_css("direction", "rtl")
    assert page.evaluate("document.documentElement.scrollWidth") <= 320


def test_languages_show_size_and_quality_and_download(page, release):
    expect(page.locator("#rows tr", has_text="Luxembourgish")).to_contain_text("~0.70")
    page.fill("#filter", "germ")
    expect(page.locator("#rows td")).to_have_text(["German de", "7,002", "0.84", "TSV"])
    with page.expect_download() as download:
        page.get_by_label("Download German").click()
    assert download.value.path().read_bytes() == (release / "tsv" / "de.tsv").read_bytes()


def test_a_failed_load_is_reported_and_tried_again(page):
    page.route("**/words/**", lambda route: route.abort(), times=1)
    expect(look_up(page, "lb", "gutt")).to_contain_text("could not be loaded")
    page.press("#word", "Enter")
    expect(page.locator(".headline")).to_have_text("gutt+0.60")


def test_a_link_to_a_word_works_from_a_plain_folder(page, release):
    page.goto((release / "index.html").as_uri() + "#lang=de&word=%C3%BCbel")
    expect(page.locator(".headline")).to_have_text("übel−0.70")
