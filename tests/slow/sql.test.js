// The exported SQL on real PostgreSQL and local Spark, which are installed if need be and started on loopback.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { chmodSync, existsSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { readTable, train } from "propensity";
import { afterAll, beforeAll, describe, test, vi } from "vitest";
import { ask, cache, root, run } from "../../scripts/shell.js";
import { useProgram } from "../../scripts/toolchain.js";
import { hasData, readData } from "../data.js";
import { check, STRESS, testEngine } from "../sql.js";
import { testDates } from "../sql-dates.js";

const PYSPARK = "4.3.0";

vi.setConfig({ testTimeout: 900_000, hookTimeout: 900_000 });
const folder = mkdtempSync(join(tmpdir(), "propensity-sql-"));
afterAll(() => rmSync(folder, { recursive: true }));

function testTelco(engine) {
  test.skipIf(!hasData).each([
    ["default", undefined],
    ["large", STRESS],
  ])("Telco's %s model agrees", async (size, learners) => {
    const csv = readData("Telco-Customer-Churn.csv").toString();
    const table = await readTable(csv);
    const { model } = await train(table, { target: "Churn", learners });
    await engine.load(`telco_${size}`, csv, true);
    const seconds = await check(engine, model, `telco_${size}`, csv, { byId: true });
    console.log(`${engine.dialect}, Telco's ${size} model: ${Math.round(table.rowCount / seconds)} rows a second`);
  });
}

describe("PostgreSQL", () => {
  const data = join(folder, "postgres");
  let port;

  /** Runs one of the server's programs, which Debian keeps off PATH, and which refuse to run as root. */
  function server(program, ...args) {
    const versions = existsSync("/usr/lib/postgresql") ? readdirSync("/usr/lib/postgresql") : [];
    const path = versions.map((version) => `/usr/lib/postgresql/${version}/bin/${program}`).findLast(existsSync);
    const id = (flag) => Number(ask("id", [flag, "nobody"]));
    const user = process.getuid() === 0 ? { uid: id("-u"), gid: id("-g") } : {};
    execFileSync(path ?? program, ["-D", data, ...args], { cwd: folder, stdio: "ignore", ...user });
  }

  function psql(input) {
    const args = ["-XqAt", "-v", "ON_ERROR_STOP=1", "-h", "127.0.0.1", "-p", port, "-U", "tester", "postgres"];
    return execFileSync(process.env.PSQL, args, { input, encoding: "utf8", maxBuffer: 1 << 28, stdio: "pipe" });
  }

  beforeAll(async () => {
    useProgram("PSQL", ["psql"], ["postgresql"]);
    if (!existsSync("/usr/lib/postgresql")) useProgram("INITDB", ["initdb"], ["postgresql"]);
    const probe = createServer().listen(0, "127.0.0.1");
    await once(probe, "listening");
    port = String(probe.address().port);
    await once(probe.close(), "close");
    chmodSync(folder, 0o1777);
    server("initdb", "-U", "tester", "-A", "trust", "-E", "UTF8", "--locale=C", "--no-sync");
    server("pg_ctl", "-w", "-l", join(folder, "log"), "-o", `-h 127.0.0.1 -p ${port} -k ''`, "start");
    return () => server("pg_ctl", "-m", "immediate", "stop");
  });

  const quoted = (name) => `"${name.replaceAll('"', '""')}"`;
  const postgres = {
    dialect: "postgres",
    schema: "public",
    async load(name, csv, typed) {
      const header = csv.slice(0, csv.search(/\r?\n/)).split(",");
      const columns = header.map((cell) => (cell.startsWith('"') ? cell : quoted(cell)));
      const table = quoted(name);
      psql(`CREATE TABLE ${table} (${columns.map((column) => `${column} text`)});
        COPY ${table} FROM STDIN (FORMAT csv, HEADER);\n${csv.trimEnd().replaceAll("\r", "")}\n\\.\n`);
      // PostgreSQL guesses no types, so each column gets the first that all its cells fit.
      const changes = columns.flatMap((column) =>
        ["int", "numeric", "boolean", "date"].map(
          (type) => `DO $do$ BEGIN
            IF (SELECT pg_typeof(${column}) FROM ${table} LIMIT 1) = 'text'::regtype THEN
              ALTER TABLE ${table} ALTER ${column} TYPE ${type} USING ${column}::${type};
            END IF; EXCEPTION WHEN data_exception THEN END $do$;`,
        ),
      );
      if (typed) psql(changes.join("\n"));
    },
    async query(sql) {
      // As pairs, since two columns may share a name.
      const pairs = `SELECT json_agg(json_build_array(key, value)) FROM json_each(row_to_json(answer))`;
      const lines = psql(`SELECT (${pairs}) FROM (${sql}) AS answer`).trimEnd().split("\n");
      const rows = lines.map((line) => JSON.parse(line));
      return { columns: rows[0].map(([name]) => name), rows: rows.map((row) => row.map(([, value]) => value)) };
    },
  };
  testEngine(postgres);
  testDates(postgres);
  testTelco(postgres);
});

describe("Spark", () => {
  let request;

  beforeAll(() => {
    useProgram("JAVA", ["java"], ["default-jre-headless"]);
    const home = join(cache, "pyspark");
    const python = join(home, "bin", "python");
    if (ask(python, ["-c", "import pyspark; print(pyspark.__version__)"]) !== PYSPARK) {
      run(useProgram("PYTHON", ["python3"], ["python3-venv"]), ["-m", "venv", home]);
      run(python, ["-m", "pip", "install", "-q", `pyspark==${PYSPARK}`]);
    }
    const child = spawn(python, [join(root, "tests/slow/spark.py")], {
      cwd: folder,
      env: { ...process.env, SPARK_LOCAL_IP: "127.0.0.1", PYSPARK_PYTHON: python, PYTHONUTF8: "1" },
      stdio: ["pipe", "pipe", "inherit"],
    });
    const replies = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
    request = async (message) => {
      child.stdin.write(`${JSON.stringify(message)}\n`);
      const reply = JSON.parse((await replies.next()).value ?? '{ "error": "Spark has stopped" }');
      if (reply.error) throw new Error(reply.error);
      return reply;
    };
    const closed = once(child, "exit");
    return () => {
      child.stdin.end();
      return closed;
    };
  });

  let files = 0;
  const spark = {
    dialect: "spark",
    // Its catalogue takes only plain names, so the tables are temporary views, which have no schema.
    load(name, csv, typed) {
      const path = join(folder, `${files++}.csv`);
      writeFileSync(path, csv);
      return request({ name, path, typed });
    },
    query: (sql) => request({ sql }),
  };
  testEngine(spark);
  testDates(spark);
  testTelco(spark);
});
