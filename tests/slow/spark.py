"""A local Spark that answers one JSON request a line: {"sql"}, or {"name", "path", "typed"} to load a CSV file."""

import json
import sys

from pyspark.sql import SparkSession

spark = (
    SparkSession.builder.master("local[*]")
    .config("spark.driver.host", "127.0.0.1")
    .config("spark.driver.bindAddress", "127.0.0.1")
    .config("spark.ui.enabled", "false")
    .config("spark.ui.showConsoleProgress", "false")
    .getOrCreate()
)
spark.sparkContext.setLogLevel("OFF")


def answer(request):
    if "sql" in request:
        frame = spark.sql(request["sql"])
        return {"columns": frame.columns, "rows": frame.collect()}
    frame = spark.read.csv(request["path"], header=True, inferSchema=request["typed"], multiLine=True, escape='"')
    # Substitution would take ${x} out of the view's name. Queries run with it on, as users' do.
    spark.conf.set("spark.sql.variable.substitute", "false")
    frame.createOrReplaceTempView("`" + request["name"].replace("`", "``") + "`")
    spark.conf.set("spark.sql.variable.substitute", "true")
    return {}


for line in sys.stdin:
    try:
        reply = answer(json.loads(line))
    except Exception as error:  # noqa: BLE001 (every failure goes back to the test)
        reply = {"error": str(error)[:2000]}
    print(json.dumps(reply, default=str), flush=True)
