// readTable on every kind of source, and on public files as their publishers saved them.

import { readdirSync, readFileSync } from "node:fs";
import { readTable } from "propensity";
import { describe, expect, test } from "vitest";
import { dataPath, hasData, readData } from "../data.js";

const TEXT = "id,spend,joined\n00417,1.5,2024-03-05\n00418, ,2023-12-31\n";
const ROWS = [
  { id: "00417", spend: 1.5, joined: "2024-03-05" },
  { id: "00418", spend: null, joined: "2023-12-31" },
];

test.each([
  ["text", TEXT],
  ["bytes", Buffer.from(TEXT)],
  ["a Blob", new Blob([TEXT])],
  ["row objects", ROWS],
])("reads %s", async (_, source) => {
  const table = await readTable(source);
  expect(await table.rows()).toEqual(ROWS);
  expect(table.columns[1]).toEqual({ name: "spend", kind: "number", missing: 1, distinct: 1 });
});

test.each(["xlsx", "xls", "ods"])("reads an .%s workbook", async (suffix) => {
  const table = await readTable(readFileSync(new URL(`../reading/fixtures/customers.${suffix}`, import.meta.url)));
  expect(table.format).toMatchObject({ sheet: "Customers", sheets: ["Notes", "Customers"] });
  expect(await table.rows(0, 1)).toEqual([
    { id: "00417", joined: "2024-03-05", spend: 1200.5, rate: 1.234, churn: "TRUE" },
  ]);
});

test("decodes a file whose first accent comes after several chunks", async () => {
  const table = await readTable(Buffer.from(`n,place\n${"1,shop\n".repeat(700_000)}2,café\n`, "latin1"));
  expect(await table.rows(700_000)).toEqual([{ n: 2, place: "café" }]);
});

test("names the row that does not fit", async () => {
  await expect(readTable("a,b,c\n1,5,3\n4,5\n7,2,9\n")).rejects.toMatchObject({
    code: "ragged-row",
    message: expect.stringContaining("Row 3"),
  });
});

describe.skipIf(!hasData)("public files", () => {
  // Rows, columns, how many of those are numbers, and some kinds by name.
  test.each([
    ["telecom_churn.csv", 3463, 20, 19, { subscriberID: "id" }],
    ["Telco-Customer-Churn.csv", 7043, 21, 4, { customerID: "id", TotalCharges: "number" }],
    ["coil2000/caravan-insurance-challenge.csv", 9822, 87, 86, { ORIGIN: "category" }],
    ["coil2000/ticdata2000.txt", 5822, 86, 86, { "Column 86": "number" }],
    ["coil2000/ticeval2000.txt", 4000, 85, 85, { "Column 1": "number" }],
    ["coil2000/tictgts2000.txt", 4000, 1, 1, { "Column 1": "number" }],
    ["bank-full.csv", 45211, 17, 7, { month: "category", balance: "number" }],
    ["cell2celltrain.csv", 51047, 58, 35, { CustomerID: "id", HandsetPrice: "number", ServiceArea: "category" }],
    ["UCI_Credit_Card.csv", 30000, 25, 24, { ID: "id" }],
    ["hillstrom.csv", 64000, 12, 8, { history_segment: "category", zip_code: "category" }],
    ["BankChurners.csv", 10127, 23, 16, { CLIENTNUM: "id", Income_Category: "category" }],
    ["CDNOW_master.txt", 69659, 4, 2, { customer_id: "id", date: "date" }],
    ["messy/gbk_logindata.csv", 30000, 7, 1, { 年龄: "number", 是否付费: "category" }],
    ["messy/cp1252_ClientesBanco.csv", 10127, 21, 14, { CLIENTNUM: "id", Educação: "category" }],
    ["messy/semicolon_decimalcomma_Verizon.csv", 4431, 12, 7, { longdist: "number", income: "number" }],
    ["messy/titlerows_UniversalBank.xls", 5000, 14, 12, { ID: "id", "ZIP Code": "category" }],
    ["messy/utf16_tableau_export.csv", 52, 2, 1, { "Week of Date": "date", "Column 2": "number" }],
  ])("%s", async (file, rows, columns, numbers, kinds) => {
    const table = await readTable(readData(file));
    const numeric = table.columns.filter(({ kind }) => kind === "number");
    expect([table.rowCount, table.columns.length, numeric.length]).toEqual([rows, columns, numbers]);
    expect(Object.fromEntries(table.columns.map(({ name, kind }) => [name, kind]))).toMatchObject(kinds);
    expect(table.notices.map(({ code }) => code)).toEqual(file.endsWith(".xls") ? ["title-rows", "sheet-chosen"] : []);
  });

  test("csv-spectrum", async () => {
    const files = readdirSync(dataPath("csv-spectrum/csvs"));
    expect(files).toHaveLength(11);
    for (const file of files) {
      const rows = await (await readTable(readData(`csv-spectrum/csvs/${file}`))).rows();
      const texts = rows.map((row) =>
        Object.fromEntries(Object.entries(row).map(([name, cell]) => [name, String(cell ?? "")])),
      );
      expect(texts, file).toEqual(JSON.parse(readData(`csv-spectrum/json/${file.replace(".csv", ".json")}`)));
    }
  });
});
