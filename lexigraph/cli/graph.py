from pathlib import Path

import click

from lexigraph.cli import options


@click.command()
@click.argument("languages", nargs=-1, metavar="[LANG...]")
@options.sources
@options.mirror
@click.option("--graph", "saved", type=options.EXISTING, metavar="DIR", help="A graph from `build --save-graph`.")
@click.option("--lexicons", type=options.EXISTING, metavar="DIR", help="A build whose graph is in the cache.")
def command(
    languages: tuple[str, ...], sources: tuple[str, ...], mirror: Path | None, saved: Path | None, lexicons: Path | None
) -> None:
    """Count a graph's vertices and links, by language and relation."""
    import numpy as np

    from lexigraph.graph.graph import Graph
    from lexigraph.linguistics.codes import require
    from lexigraph.links import Relation
    from lexigraph.pipeline.stages import cached_graph, chosen_sources, gather, graph_of

    if sum(map(bool, (sources or mirror, saved, lexicons))) > 1:
        raise click.UsageError("name one of --sources, --graph and --lexicons")
    codes = list(dict.fromkeys(map(require, languages)))
    if lexicons:
        if (graph := graph_of(lexicons)) is None:
            raise click.ClickException(f"the graph of {lexicons} is not cached; repeat that build with --recipe")
    else:
        graph = Graph.open(saved) if saved else cached_graph(gather(chosen_sources(sources, mirror), mirror))
    codes = codes or list(graph.languages)
    counts = np.zeros((len(codes), 2 + len(Relation)), np.int64)
    for row, span in zip(counts, map(graph.span, codes), strict=True):
        masks = graph.masks[graph.indptr[span.start] : graph.indptr[span.stop]]
        row[:] = span.stop - span.start, len(masks), *(np.count_nonzero(masks & it.value) for it in Relation)
    headings = np.array(["vertices", "links", *(str(relation.name).lower() for relation in Relation)])
    shown = (counts.sum(axis=0) > 0) | (np.arange(len(headings)) < 2)
    options.print_row(("language", *headings[shown]))
    for code, row in zip([*codes, "total"], [*counts, counts.sum(axis=0)], strict=True):
        options.print_row((code, *row[shown]))
