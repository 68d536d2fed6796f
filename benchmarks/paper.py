"""Fills docs/paper.md with our Tables 1 and 2: `python benchmarks/paper.py EVAL_FOLDER [MIRROR]`."""

import sys
import tempfile
import warnings
from pathlib import Path

from measuring import fill, table

import lexigraph
from lexigraph.evaluation.measures import judge_words
from lexigraph.lexicons.reading import read_lexicon
from lexigraph.linguistics.codes import name_of, require
from lexigraph.pipeline.build import build
from lexigraph.pipeline.recipe import Recipe

# The paper's row, our list with its language and encoding, and the paper's figures for label and graph propagation.
TABLE_1 = (
    ("Arabic", "ar.nileulex", "utf-8", (0.93, 0.45), (0.94, 0.46)),
    ("German", "de.sentiws", "utf-8", (0.97, 0.31), (0.97, 0.32)),
    ("English", "en.mpqa", "utf-8", (0.92, 0.55), (0.90, 0.69)),
    ("Italian", "it.sentix", "utf-8", (0.73, 0.29), (0.72, 0.32)),
    ("Japanese", "ja.tohoku-nouns", "utf-8", (0.57, 0.12), (0.56, 0.15)),
    ("Chinese-1", "zh.hownet", "gb18030", (0.95, 0.62), (0.94, 0.65)),
    ("Chinese-2", "zh.ntusd", "utf-16", (0.97, 0.70), (0.97, 0.72)),
)
# Each language of the paper's Table 2, its size, and its percentage of positive words.
TABLE_2 = """
af:2299:40 sq:2076:41 am:46:63 ar:2794:41 an:97:47 hy:1657:43 as:493:49 az:1979:41 ba:19:63 eu:1979:40 be:1526:43
bn:2393:42 bs:2020:42 br:184:42 bg:2847:40 my:461:48 ca:3204:37 ceb:56:54 ce:26:65 zh:3828:34 cv:17:76 hr:2208:40
cs:2599:41 da:3340:38 dv:67:67 nl:3976:38 en:4376:32 eo:2604:40 et:2105:41 fo:123:43 fi:3295:40 fr:4653:35 fy:224:43
gd:345:50 gl:2714:37 de:3974:38 ka:2202:40 el:2703:39 gu:2145:44 ht:472:44 he:2533:36 hi:3640:39 hu:3522:38
is:1770:40 io:183:49 ia:326:50 id:2900:37 it:4491:36 ga:1073:45 ja:1017:39 jv:168:51 kk:81:65 kn:2173:42 ky:246:49
km:956:49 ko:2118:42 ku:145:48 la:2033:46 lv:1938:42 li:93:46 lt:2190:41 lb:224:52 mk:2965:39 mg:48:54 ml:393:50
ms:2934:39 mt:863:50 mr:1825:48 gv:90:51 mn:130:52 ne:504:49 no:3089:37 nn:1894:39 oc:429:40 or:360:51 os:12:67
pa:79:63 ps:198:50 fa:2477:39 pl:3533:39 pt:3953:35 qu:47:55 rm:116:48 ro:3329:39 ru:2914:43 sa:178:59 se:24:71
sr:2034:41 si:1122:43 sk:2428:43 sl:2244:42 es:4275:36 su:476:50 sw:1314:42 sv:3722:39 ta:2057:40 tl:1858:44
tg:97:62 tt:76:50 te:2523:41 th:1279:51 bo:24:63 tk:78:56 tr:2500:39 ug:18:44 uk:2827:41 ur:1347:39 uz:111:57
vi:1016:38 vo:43:70 wa:193:32 cy:1647:42 yi:395:43 yo:276:50
"""


def table_1(data: Path, builds: dict[str, Path]) -> str:
    rows = []
    for title, name, encoding, *theirs in TABLE_1:
        published = read_lexicon(data / "raw" / name, encoding)
        for (method, folder), figures in zip(builds.items(), theirs, strict=True):
            ours = judge_words(lexigraph.load(name.partition(".")[0], lexicons=folder), published)
            rows.append([title, method, *(f"{value:.2f}" for value in (*figures, *ours[:3]))])
    return table(["Data set", "Method", "Paper: accuracy", "Paper: coverage", "Accuracy", "Coverage", "Recall"], rows)


def table_2(folder: Path) -> str:
    rows, smaller = [], []
    for code, size, positive in (entry.split(":") for entry in TABLE_2.split()):
        preset, released = (_scores(code, it) for it in (folder, None))
        share = f"{sum(score > 0 for score in preset) / len(preset):.2f}" if preset else ""
        rows.append(
            [f"{name_of(require(code))} ({code})", int(size), f"0.{positive}", len(preset), share, len(released)]
        )
        smaller += [rows[-1][0]] * (len(released) <= int(size))
    verdict = (
        f"The release is larger in all but these: {', '.join(smaller)}."
        if smaller
        else "The release is larger in every one."
    )
    return (
        verdict
        + "\n\n"
        + table(
            ["Language", "Paper: words", "Paper: positive", "Preset: words", "Preset: positive", "Release: words"], rows
        )
    )


def _scores(code: str, folder: Path | None) -> list[float]:
    try:
        return [entry.score for entry in lexigraph.load(code, lexicons=folder).entries()]
    except lexigraph.UnknownLanguageError:
        return []


if __name__ == "__main__":
    warnings.simplefilter("ignore", lexigraph.LexigraphWarning)  # the Japanese list has undecided entries
    data, mirror = Path(sys.argv[1]), Path(sys.argv[2]) if sys.argv[2:] else None
    with tempfile.TemporaryDirectory() as scratch:
        builds = {method: Path(scratch, method) for method in ("label", "graph")}
        for method, folder in builds.items():
            build(
                Recipe(("open",), "paper", method=method),
                folder,
                mirror=mirror,
                only=[entry.partition(":")[0] for entry in TABLE_2.split()],
            )
        fill("paper.md", "table 1", table_1(data, builds))
        fill("paper.md", "table 2", table_2(builds["graph"]))
