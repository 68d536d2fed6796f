import json
from pathlib import Path

import click

from lexigraph.cli import options
from lexigraph.errors import InputError
from lexigraph.files.atomic import check_not_input, new_file
from lexigraph.progress import log


@click.command()
@click.argument("titles", type=click.Path(exists=True, dir_okay=False, allow_dash=True, path_type=Path))
@click.option("--lang", "languages", required=True, callback=options.split_names, metavar="LANG,...")
@click.option("--from", "source", default="en", metavar="LANG", help="The edition that the titles are from.")
@click.option("--out", required=True, type=options.NEW, metavar="FILE", help="JSON Lines, for `lexigraph study`.")
@click.option("--refresh", is_flag=True, help="Ask again for what is cached.")
@click.option("--api", metavar="URL", help="Another MediaWiki's api.php, with {} for the edition.")
@options.encoding
def command(
    titles: Path, languages: tuple[str, ...], source: str, out: Path, refresh: bool, api: str | None, encoding: str
) -> None:
    """Fetch the Wikipedia articles for a file of TITLES.

    Set LEXIGRAPH_CONTACT to your e-mail or web address.
    """
    from lexigraph.study.wikipedia import API, Wikipedia, read_titles

    check_not_input(out, titles)
    client, count = Wikipedia(api or API, refresh=refresh), 0
    wanted = read_titles(None if str(titles) == "-" else titles, encoding)
    with new_file(out) as draft, draft.open("w", encoding="utf-8", errors="backslashreplace", newline="") as file:
        for article in client.articles(wanted, languages, source):
            file.write(json.dumps(article._asdict(), ensure_ascii=False) + "\n")
            count += 1
        if not count:
            raise InputError("no article was found; check the titles, --from and --lang")
    log.info("wrote %d articles to %s; Wikipedia's text is under CC BY-SA 4.0", count, out)
