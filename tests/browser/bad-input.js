// Files that are wrong or unclear: the page names the cause, offers the cure, and keeps what the user had.

import { createHash } from "node:crypto";
import { expect, test } from "vitest";
import { file } from "./driver.js";

/** A file of 300 rows. `row` is given the row's number and bytes that look random. */
function customers(header, row) {
  const rows = Array.from({ length: 300 }, (_, at) => row(at, createHash("sha256").update(`${at}`).digest()));
  return file("customers.csv", [header, ...rows].join("\n"));
}

export function badInput(visit) {
  test("an error names its cause and loses nothing", async () => {
    const user = await visit();
    await user.click("Try generated customers");
    await user.click("Train the model");
    const [verdict, saved] = [await user.text("h2"), await user.download("Save model")];
    for (const [bad, cause] of [
      [file("empty.csv", ""), "The file is empty"],
      [file("letter.pdf", "%PDF-1.7\n"), "a PDF, not a table"],
      [file("cut.propensity", saved.buffer.subarray(0, -40)), "damaged or incomplete"],
      [file("other.propensity", "a,b\n1,2\n"), "not a Propensity model"],
    ]) {
      await user.drop(bad);
      expect(await user.text("[role=alert]")).toContain(cause);
      expect(await user.text("h2")).toBe(verdict);
    }

    await user.click("Data");
    await user.click("Use it anyway");
    expect(await user.page.getByLabel("Use Cancellation reason").isChecked()).toBe(true);
    // Both clicks happen before a worker can answer.
    await user.button("Train the model").evaluate(async (train) => {
      const root = train.getRootNode();
      train.click();
      while (!root.querySelector(".progress button")) await Promise.resolve();
      root.querySelector(".progress button").click();
    });
    await user.settle();
    await user.click("Results");
    expect(await user.text("h2")).toBe(verdict);
    expect(await user.text(".verdict .notice")).toContain("changed since this model was trained");

    await user.drop(customers("spend,churn", (_, bytes) => [bytes[0], "No"]));
    await user.select("Outcome column", "churn");
    expect(await user.text(".notice")).toContain("only one value, “No”");
    expect(await user.button("Train the model").isDisabled()).toBe(true);
    await user.click("Results");
    expect(await user.text("h2")).toBe(verdict);
  });

  test("the user settles what the file leaves open", async () => {
    const user = await visit();
    const row = (at, bytes) => [
      `0${1 + (at % 9)}/03/2024`,
      bytes[0],
      "ABC"[bytes[1] % 3],
      ...(at === 150 ? ["x", "y"] : []),
    ];
    await user.drop(customers("seen,spend,tier", row));
    expect(await user.text("[role=alert]")).toContain("Row 152");
    await user.click("Skip such rows");
    expect(await user.text(".heading")).toContain("299 rows");
    await user.click("Day first (31/12)");
    expect((await user.cells(".preview tbody tr"))[0][0]).toBe("2024-03-01");
    await user.select("Date order", "Month first (12/31)");
    expect((await user.cells(".preview tbody tr"))[0][0]).toBe("2024-01-03");
    await user.select("Kind of seen", "Category");
    expect((await user.cells(".preview tbody tr"))[0][0]).toBe("01/03/2024");

    await user.select("Outcome column", "tier");
    expect(await user.button("Train the model").isDisabled()).toBe(true);
    await user.page.getByRole("checkbox", { name: /^B / }).check();
    await user.settle();
    await user.click("Train the model");
    expect(await user.text("h2")).toBe("This model is no better than picking customers at random.");
    await user.click("Get the list");
    expect(await user.text(".notice")).toContain("no better than");
  });

  test("an outcome that drifts over time can be tested on the latest rows", async () => {
    const user = await visit();
    const day = (at) => new Date(Date.UTC(2024, 0, 1 + Math.floor(at / 3))).toISOString().slice(0, 10);
    await user.drop(customers("date,spend,churn", (at, bytes) => [day(at), bytes[0], Number(bytes[1] < 10 + at / 2)]));
    await user.page.getByLabel("Test on the latest rows").check();
    await user.click("Train the model");
    expect(await user.text(".verdict")).toContain("The latest rows");
  });

  test("markup in headers and cells stays text, on the page and in the report", async () => {
    const user = await visit();
    const [header, cell] = ["<img src=x>", "<i>gold</i>"];
    await user.drop(
      customers(`spend,${header},churn`, (at, bytes) => [
        bytes[0],
        at % 2 ? cell : "plain",
        Number(bytes[1] < (at % 2 ? 180 : 40)),
      ]),
    );
    for (const next of ["Train the model", "Get the list", "Data"]) {
      await expect.poll(() => user.text(".content")).toContain(header);
      expect(await user.page.locator("img, i").count()).toBe(0);
      await user.click(next);
    }
    expect(await user.text(".preview")).toContain(cell);

    await user.click("List");
    await user.page.locator("td .link").first().click();
    expect(await user.text("dialog")).toContain(header);
    expect(await user.page.locator("img, i").count()).toBe(0);
    await user.click("Close");
    await user.click("Results");
    const report = await visit("about:blank");
    await report.page.setContent(String((await user.download("Download the report")).buffer));
    for (const text of [header, cell]) expect(await report.text("main")).toContain(text);
    expect(await report.page.locator("img, i").count()).toBe(0);
    expect(await report.violations()).toEqual([]);
  });
}
