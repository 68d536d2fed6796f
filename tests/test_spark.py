import os
import shutil
import sys

import pytest

import lexigraph

pyspark = pytest.importorskip("pyspark")
pytestmark = pytest.mark.skipif(not shutil.which("java"), reason="needs Java")

TEXTS = ["Not good at all.", "Das ist wunderbar 😀", "とても美しい", "", None, "so blorpy", "une horreur"]
LANGUAGES = ["en", "German", "ja", None, "xx-unknown"]


@pytest.fixture(scope="module")
def spark(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PYSPARK_PYTHON", sys.executable)
        patch.setenv("SPARK_LOCAL_IP", "127.0.0.1")
        patch.setenv("SPARK_SCALA_VERSION", "2.13")
        builder = pyspark.sql.SparkSession.builder.master("local-cluster[2,1,1024]")
        settings = {
            "spark.ui.enabled": "false",
            "spark.driver.host": "127.0.0.1",
            "spark.scheduler.minRegisteredResourcesRatio": "1",
            "spark.sql.execution.arrow.maxRecordsPerBatch": "16",
            "spark.sql.warehouse.dir": str(tmp_path_factory.mktemp("warehouse")),
        }
        with builder.config(map=settings).getOrCreate() as session:
            yield session


@pytest.mark.filterwarnings("ignore::lexigraph.LexigraphWarning")
def test_two_workers_give_the_scores_of_one_process_and_load_each_lexicon_once(spark):
    from pyspark.sql import functions as sql

    from lexigraph.spark import analyze, score

    def pick(values):
        return sql.get(sql.array(*map(sql.lit, values)), sql.col("id") % len(values))

    def worker(scores):
        import pyarrow as pa

        from lexigraph.scoring.scorer import shared_engine

        return pa.repeat(f"{os.getpid()} {shared_engine.cache_info().misses}", len(scores))

    own = lexigraph.Scorer("en", add={"blorpy": -1})
    frame = spark.range(280, numPartitions=4).select(pick(TEXTS).alias("text"), pick(LANGUAGES).alias("lang"))
    mixed = score("text", frame.lang)
    columns = score("text", "de"), mixed, score(frame.text, own), analyze("text", "de")
    rows = frame.select("*", *columns, sql.arrow_udf(worker, "string")(mixed)).collect()

    texts, languages, german, by_column, with_own, analyses, workers = map(list, zip(*rows, strict=True))
    for found, expected in (
        (german, lexigraph.score(texts, "de")),
        (by_column, lexigraph.score(texts, languages)),
        (with_own, own.score(texts)),
    ):
        assert found == [None if value != value else value for value in expected]
    assert (tuple(analyses[1]), analyses[4].score) == (lexigraph.analyze(TEXTS[1], "de"), None)
    assert len({it.split()[0] for it in workers}) >= 2
    assert {it.split()[1] for it in workers} == {"3"}
    with pytest.raises(lexigraph.UnknownLanguageError):
        score("text", "Germn")
