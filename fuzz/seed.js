// Fills the corpora with small generated tables, the workbook fixtures and the saved models in both formats.
// docs/architecture.md has the command that then runs a target.

import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { loadModel } from "propensity";
import { gzipSync } from "node:zlib";
import { customers, orderedLog } from "../tests/generate.js";

const MODEL_HEADER = 24;
const at = (path) => new URL(path, import.meta.url);
function seed(target, name, contents) {
  mkdirSync(at(`corpus/${target}`), { recursive: true });
  writeFileSync(at(`corpus/${target}/${name}`), contents);
}
const filesIn = (folder, pattern) =>
  readdirSync(at(folder))
    .filter((name) => pattern.test(name))
    .map((name) => [name, readFileSync(at(`${folder}/${name}`))]);

const { rows } = customers(40);
const lines = [Object.keys(rows[0]), ...rows.map(Object.values)];
for (const [name, separator] of Object.entries({ comma: ",", semicolon: ";", tab: "\t", spaces: "   " })) {
  seed("table", name, lines.map((line) => line.join(separator)).join("\n"));
}
const messy = 'Report\n\nid;支出;joined;churn\n007;"1.234,5 €";3 Mar 2024;是\n008;(12%);28/02/24 9:00;否\nTotal;5;;\n';
seed("table", "messy", messy);
seed("table", "utf-16", Buffer.from(`\uFEFF${messy}`, "utf16le"));
seed("table", "escapes", 'id,tags\n1,"[\\"tv\\"]"\n2,"a " b"\nNorth Total,3\n\nLeads\n');
seed("table", "gzip", gzipSync(messy));
const formula = '<c r="B2" s="1"><f>A2*2</f><v>0</v></c>';
const cells = `<row r="1"><c><v>1</v></c><c><v>2</v></c></row><row r="2" hidden="1"><c r="A2"><v>3</v></c>${formula}</row>`;
const marks = '<autoFilter ref="A1:B2"/><mergeCells><mergeCell ref="A1:A2"/></mergeCells>';
seed("table", "xlsx-sheet", `<worksheet><sheetData>${cells}</sheetData>${marks}</worksheet>`);
const spanned = 'table:number-rows-spanned="2" table:number-columns-repeated="2" office:value-type="float" office:value="7"';
const odsRow = `<table:table-row table:visibility="filter"><table:table-cell ${spanned}><text:p>007</text:p></table:table-cell></table:table-row>`;
seed("table", "ods-content", `<office:document-content><table:table table:name="A">${odsRow}${odsRow}</table:table></office:document-content>`);
seed("table", "log", orderedLog(3));
for (const [name, bytes] of filesIn("../tests/reading/fixtures", /\.(xlsx?|ods|mhtml|xml|parquet)$/)) seed("table", name, bytes);
// The target takes the version and four bytes of its own before the body.
const inputOf = (version, file) => Buffer.concat([Uint8Array.of(version, 0, 0, 0, 0), file.subarray(MODEL_HEADER)]);
for (const [name, bytes] of filesIn("../tests/models", /\.model$/)) {
  seed("model", `1-${name}`, inputOf(1, bytes));
  seed("model", `2-${name}`, inputOf(2, await (await loadModel(bytes)).save()));
}
