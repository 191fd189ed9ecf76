//! Collects constant arrays and named steps, and lays them out so that each engine computes a step once a row.

use std::fmt::Write;

use super::Dialect;

/// What the user's row is called.
const ROW: &str = "customer";

/// A SELECT in the making.
pub struct Query {
    pub dialect: Dialect,
    constants: Vec<String>,
    steps: Vec<Step>,
}

struct Step {
    name: String,
    sql: String,
    /// One more than that of the steps it uses. Sharing stages keeps the query shallow, which Spark needs.
    stage: usize,
}

/// A number that every engine reads as this double, and that may follow any operator.
pub fn number(value: f64) -> String {
    format!("({value:e})")
}

/// A whole number.
pub fn whole(value: usize) -> String {
    value.to_string()
}

impl Query {
    pub fn new(dialect: Dialect) -> Self {
        Self { dialect, constants: Vec::new(), steps: Vec::new() }
    }

    pub fn expand(&self, template: &str, arguments: &[&str]) -> String {
        self.dialect.expand(template, arguments)
    }

    pub fn literal(&self, text: &str) -> String {
        self.dialect.literal(text)
    }

    /// A column of the user's table.
    pub fn column(&self, name: &str) -> String {
        self.dialect.name(&[ROW, name])
    }

    /// The engine's position for the element that Rust has `at`.
    pub fn position(&self, at: usize) -> String {
        whole(at + self.first())
    }

    fn first(&self) -> usize {
        usize::from(self.dialect != Dialect::Spark)
    }

    /// Gives `name` to a value of each row, for later steps to use.
    pub fn step(&mut self, name: &str, template: &str, arguments: &[&str]) {
        let (sql, mut stage) = (self.expand(template, arguments), 0);
        for word in sql.as_bytes().split(|&byte| !byte.is_ascii_alphanumeric() && byte != b'_') {
            if word.first().is_some_and(u8::is_ascii_lowercase)
                && let Some(used) = self.steps.iter().find(|step| step.name.as_bytes() == word)
            {
                stage = stage.max(used.stage + 1);
            }
        }
        self.steps.push(Step { name: name.to_owned(), sql, stage });
    }

    /// A step of which there are many. Gives its name.
    pub fn numbered_step(&mut self, kind: &str, template: &str, arguments: &[&str]) -> String {
        let name = [kind, "_", &whole(self.steps.len())].concat();
        self.step(&name, template, arguments);
        name
    }

    /// A constant array of positions in another array.
    pub fn positions(&mut self, positions: &[usize]) -> String {
        let first = self.first();
        self.numbers("INT", positions.len(), &|sql, at| write!(sql, "{}", positions[at] + first))
    }

    pub fn integers(&mut self, values: &[i32]) -> String {
        self.numbers("INT", values.len(), &|sql, at| write!(sql, "{}", values[at]))
    }

    pub fn doubles(&mut self, values: &[f64]) -> String {
        let kind = if self.dialect == Dialect::Postgres { "FLOAT8" } else { "DOUBLE" };
        self.numbers(kind, values.len(), &|sql, at| write!(sql, "{:e}", values[at]))
    }

    pub fn reals(&mut self, values: &[f32]) -> String {
        self.numbers("REAL", values.len(), &|sql, at| write_real(sql, values[at]))
    }

    /// A constant matrix whose rows are `width` long.
    pub fn matrix(&mut self, values: &[f32], width: usize) -> String {
        let mut rows = Vec::new();
        for row in values.chunks(width) {
            let row = list(width, &|sql, at| write_real(sql, row[at]));
            rows.push(match self.dialect {
                Dialect::Duckdb => ["[", &row, "]"].concat(),
                Dialect::Postgres => ["{", &row, "}"].concat(),
                Dialect::Spark => self.cast("REAL", &row),
            });
        }
        let rows = rows.join(",");
        self.constant(match self.dialect {
            Dialect::Spark => self.expand("array{$0}", &[&rows]),
            _ => self.cast("REAL[]", &rows),
        })
    }

    pub fn texts(&mut self, texts: &[&str]) -> String {
        let literals = list(texts.len(), &|sql, at| sql.write_str(&self.literal(texts[at])));
        self.constant(self.expand("array{$0}", &[&literals]))
    }

    fn numbers(&mut self, kind: &str, count: usize, write: Writer) -> String {
        self.constant(self.cast(kind, &list(count, write)))
    }

    /// An array as one string, which a parser takes as one token however long it is.
    fn cast(&self, kind: &str, items: &str) -> String {
        match self.dialect {
            Dialect::Duckdb => ["CAST('[", items, "]' AS ", kind, "[])"],
            Dialect::Postgres => ["CAST('{", items, "}' AS ", kind, "[])"],
            Dialect::Spark => ["CAST(split('", items, "', ',') AS ARRAY<", kind, ">)"],
        }
        .concat()
    }

    /// What stands for a constant. Spark would copy a column of them into every row, so there it is itself.
    fn constant(&mut self, sql: String) -> String {
        if self.dialect == Dialect::Spark {
            return sql;
        }
        self.once(&sql)
    }

    /// What stands for the one value of a subquery, which is worked out once.
    pub fn once(&mut self, subquery: &str) -> String {
        let name = ["data_", &whole(self.constants.len())].concat();
        self.constants.push([subquery, " AS ", &name].concat());
        name
    }

    /// The whole SELECT, which adds the step `chance` to `table` as `column`.
    pub fn finish(self, table: &[String], column: &str) -> String {
        let table = self.dialect.name(&table.iter().map(String::as_str).collect::<Vec<_>>());
        let column = self.dialect.name(&[column]);
        let constants =
            if self.constants.is_empty() { "0 AS data_0".to_owned() } else { self.constants.join(",\n  ") };
        let [start, each_stage, end] = match self.dialect {
            Dialect::Duckdb => DUCKDB,
            Dialect::Postgres => POSTGRES,
            Dialect::Spark => SPARK,
        };
        let stages = self.steps.iter().fold(0, |stages, step| stages.max(step.stage + 1));
        let mut sql = self.expand(start, &[&table, ROW, &constants]);
        for stage in 0..stages {
            if self.dialect == Dialect::Spark && stage > 0 && stage % SPARK_STAGES == 0 {
                sql = self.expand(SPARK_RESTART, &[&sql, &whole(stage)]);
            }
            let mut steps = Vec::new();
            for step in self.steps.iter().filter(|step| step.stage == stage) {
                steps.push([&step.sql, " AS ", &step.name].concat());
            }
            sql += &self.expand(each_stage, &[&steps.join(",\n  "), &whole(stage), &whole(stage + 1)]);
        }
        sql + &self.expand(end, &[&table, ROW, &column, &whole(stages), &constants])
    }
}

// Each layout is a start, a part for each stage and an end.

/// A constant in an expression is rebuilt for every batch, but a joined row is only referred to. The join may
/// reorder rows, so they are numbered; and the offset keeps a caller's filter from being pushed into the steps.
const DUCKDB: [&str; 3] = [
    "WITH propensity_rows AS MATERIALIZED (SELECT struct_pack(*COLUMNS(*)) AS $1, row_number() OVER () AS place FROM $0),
propensity_0 AS (SELECT * FROM propensity_rows CROSS JOIN (SELECT\n  $2) AS model)",
    ",\npropensity_$2 AS (SELECT *,\n  $0\n  FROM propensity_$1)",
    "\nSELECT unnest($1), chance AS $2 FROM (SELECT $1, chance FROM propensity_$3 ORDER BY place OFFSET 0)",
];

/// An offset keeps the planner from putting a step's expression wherever its name is used. The stages are
/// a chain and not lateral joins, whose order it would spend minutes on.
const POSTGRES: [&str; 3] = [
    "SELECT $1.*, (SELECT (WITH stage_0 AS (SELECT)",
    ",\nstage_$2 AS (SELECT *,\n  $0\n  FROM stage_$1 OFFSET 0)",
    "\nSELECT chance FROM stage_$3)\nFROM (SELECT\n  $4\n  OFFSET 0) AS model) AS $2\nFROM $0 AS $1",
];

/// A generator keeps the optimiser from putting a step's expression inside the loop that uses it.
const SPARK: [&str; 3] = [
    "WITH propensity_0 AS (SELECT struct(*) AS $1, $2 FROM $0)",
    ",\npropensity_$2 AS (SELECT *, inline(array(struct(\n  $0)))\n  FROM propensity_$1)",
    "\nSELECT $1.*, chance AS $2 FROM propensity_$3",
];

/// Spark's analyser gives up after 100 passes, and a stage takes about five. A lateral subquery has passes of
/// its own, so after every few stages the query so far becomes one.
const SPARK_STAGES: usize = 10;
const SPARK_RESTART: &str = "WITH propensity_$1 AS (SELECT earlier.* FROM (SELECT 1) AS one, LATERAL (
$0\nSELECT * FROM propensity_$1) AS earlier)";

type Writer<'a> = &'a dyn Fn(&mut String, usize) -> std::fmt::Result;

fn list(count: usize, write: Writer) -> String {
    let mut sql = String::new();
    for at in 0..count {
        // Writing to a string cannot fail.
        let _ = write(&mut sql, at);
        sql.push(',');
    }
    sql.pop();
    sql
}

/// A weight too small to matter is zero, because PostgreSQL takes a product's underflow for an error.
fn write_real(sql: &mut String, value: f32) -> std::fmt::Result {
    // Nine digits name any single exactly.
    if value.abs() < 1e-15 { sql.write_char('0') } else { write!(sql, "{:.8e}", f64::from(value)) }
}
