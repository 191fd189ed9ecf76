// A list's way through the page, and its follow-up, against counts made here.

import { fit, readTable } from "propensity";
import { afterAll, beforeAll, expect, test } from "vitest";
import { isoDay } from "../generate.js";
import { csvOf, model, people } from "../lists.js";
import { workbookOf } from "../workbook.js";
import { file, launch, toNumber } from "./driver.js";

const rows = people(600, (at) => String(at + 1), 3).map((row, at) => ({
  ...row,
  region: ["North", "East", "West"][at % 3],
  spend: 20 + ((at * 37) % 200),
}));
const next = csvOf([Object.keys(rows[0]), ...rows.map(Object.values)]);
const staying = rows.filter(({ churn }) => churn === "No");
const ids = (some) => some.map((row) => row.customer_id).sort();
const percent = (share) => `${(100 * share).toFixed(1)}%`;

let browser;
beforeAll(async () => {
  browser = await launch();
});
afterAll(() => browser.close());

async function withScored(content) {
  const user = await browser.visit();
  await user.drop(file("churn.propensity", await model.save()));
  await user.drop(file("next.csv", content));
  return user;
}

/** No cell here holds a comma or a quote. */
function rowsIn({ buffer }) {
  const [header, ...lines] = String(buffer)
    .trimEnd()
    .split("\n")
    .map((line) => line.split(","));
  return lines.map((cells) => Object.fromEntries(header.map((name, at) => [name, cells[at]])));
}

test("do-not-contact files shape the download, and a file of responders is set against it", async () => {
  const user = await withScored(next);
  const byId = rows.filter((_, at) => at % 12 === 5);
  const byMail = rows.filter((_, at) => at % 30 === 2);
  const barred = workbookOf({
    Post: [["Request ID", "Customer"], ...byId.map((row, at) => [2 * at + 1, Number(row.customer_id)])],
    Mail: [["Address"], ...byMail.map((row) => [row.email.toUpperCase()])],
  });
  await user.choose("Choose a file", file("barred.xlsx", barred));
  const allowed = staying.filter((row) => !byId.includes(row) && !byMail.includes(row));
  expect(await user.text(".left-out")).toBe(
    `Left out: ${600 - staying.length} who have left; ${staying.length - allowed.length} who must not be contacted.`,
  );
  expect((await user.cells(".matches tbody tr")).map(([column, , , found]) => [column, found])).toEqual([
    ["Post · Customer", "50"],
    ["Mail · Address", "20"],
    ["Post · Request ID", "–"],
  ]);
  expect(ids(rowsIn(await user.download("Download the list")))).toEqual(ids(allowed));

  await user.select("Match Mail · Address with", "Not used");
  await user.page.getByText("Who is eligible").click();
  await user.select("Add a condition on", "region");
  for (const region of ["North", "West"]) await user.page.getByLabel(region, { exact: true }).check();
  await user.select("Add a condition on", "spend");
  await user.type("spend: at least", "50");
  await user.select("Control group", "30%");
  await user.select("Value comes from", "spend");
  expect(await user.text(".detectable")).toContain("a fall in leavers");
  expect(await user.violations()).toEqual([]);
  const download = await user.download("Download the list");
  const list = rowsIn(download);
  expect(ids(list)).toEqual(
    ids(staying.filter((row) => !byId.includes(row) && row.region !== "East" && row.spend >= 50)),
  );
  const stakes = list.map((row) => Number(row["value at risk"]));
  expect(stakes).toEqual(stakes.toSorted((a, b) => b - a));
  expect(stakes[0]).toBeCloseTo(list[0].probability * list[0].spend, 1);

  const responders = list.filter((_, at) => at % 4 === 0);
  const orders = [
    ...[...responders, ...responders].map((row, at) => [`${row.customer_id}.0`, isoDay(100 + (at % 20))]),
    ...list.slice(0, 30).map((row) => [row.customer_id, isoDay(3)]),
  ];
  await user.click("Follow-up");
  await user.drop(download);
  await user.drop(file("responders.csv", csvOf([["Account", "Date"], ...orders])));
  expect(await user.text(".verdict")).toContain("Every row counts");
  await user.type("First day", isoDay(100));
  const rateIn = (name) =>
    percent(
      responders.filter(({ group }) => group === name).length / list.filter(({ group }) => group === name).length,
    );
  const [observed, , matched] = await user.page.locator(".verdict .value").allInnerTexts();
  expect([observed, toNumber(matched)]).toEqual([percent(responders.length / list.length), list.length]);
  expect((await user.page.locator(".comparison .value").allInnerTexts()).slice(1)).toEqual([
    rateIn("contact"),
    rateIn("control"),
  ]);
  expect(await user.violations()).toEqual([]);

  const graded = list.map((row) => [row.customer_id, responders.includes(row) ? "Good" : "Bad"]);
  await user.drop(file("graded.csv", csvOf([["customer_id", "status"], ...graded])));
  expect(await user.text(".notice")).toContain("Which count as a hit?");
  await user.page.getByLabel("Bad").check();
  await user.settle();
  expect(await user.text(".verdict h2")).toContain(`${percent(1 - responders.length / list.length)} of the listed`);
  expect(await user.text(".verdict")).toContain("the control group does not show that the campaign caused it");
  expect(user.faults).toEqual([]);
});

test("no list can be downloaded until its ID and its do-not-contact file are settled", async () => {
  const user = await withScored(next.replace("customer_id", "ref"));
  const downloads = () => user.button("Download the list").count();
  expect(await user.text(".notice")).toContain("Which column identifies them?");
  expect(await downloads()).toBe(0);
  expect(await user.violations()).toEqual([]);
  await user.select("ID column", "ref");

  await user.choose("Choose a file", file("names.csv", "Name\nAnn Lee\nBo Chen\n"));
  expect(await user.text(".notice")).toContain("“names.csv” would remove nobody");
  expect(await downloads()).toBe(0);
  await user.click("Remove names.csv");

  const [a, b, c] = staying.map((row) => row.customer_id);
  await user.choose("Choose a file", file("two.csv", `Left,Right\n90,${a}\n41,${c}\n77,${b}\n`));
  expect(await downloads()).toBe(0);
  expect(await user.violations()).toEqual([]);
  await user.select("Match Right with", "ref");
  const listed = rowsIn(await user.download("Download the list")).map(({ ref }) => ref);
  expect(listed.sort()).toEqual(ids(staying.slice(3)));
  expect(user.faults).toEqual([]);
});

test("a file that does not show its date is asked for it", async () => {
  const exported = (day) =>
    rows.map(({ customer_id, risk, churn }) => ({
      customer_id,
      contract_end: isoDay(day + Math.round(200 - 60 * risk)),
      churn,
    }));
  const options = { target: "churn", learner: "logistic", asOf: isoDay(0) };
  const dated = await fit(await readTable(exported(0)), options);
  const later = csvOf([
    ["customer_id", "contract_end"],
    ...exported(120).map((row) => [row.customer_id, row.contract_end]),
  ]);
  const user = await browser.visit();
  await user.drop(file("churn.propensity", await dated.save()));
  await user.drop(file("later.csv", later));
  expect(await user.text(".notice")).toContain("On what date was “later.csv” exported?");
  expect(await user.violations()).toEqual([]);
  await user.page.getByLabel("Date of this data").fill(isoDay(120));
  await user.settle();
  const scores = await dated.score(await readTable(later), { asOf: isoDay(120), reasons: 3 });
  expect(String((await user.download("Download the list")).buffer)).toBe(await scores.toCsv());
  expect(await user.page.getByLabel("Date of this data").inputValue()).toBe(isoDay(120));
});
