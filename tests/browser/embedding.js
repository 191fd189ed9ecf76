// The element in someone else's page, and the page as one file.

import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { root } from "../../scripts/shell.js";
import { sampleFile } from "../../www/state/sample.ts";

const PORTAL = "tests/browser/portal.html";

export function embedding(visit) {
  test("one element trains and another scores with its model, under a strict policy", async () => {
    const user = await visit(PORTAL);
    const texts = await Promise.all([sampleFile("known").text(), sampleFile("next").text()]);
    const heard = await user.page.evaluate(async ([known, next]) => {
      const { readTable } = await Function('return import("/dist/browser/index.js")')();
      const [analyst, staff] = document.querySelectorAll("propensity-app");
      const detailOf = (element, name) =>
        new Promise((resolve) => element.addEventListener(name, ({ detail }) => resolve(detail)));
      const training = detailOf(analyst, "trained");
      analyst.data = await readTable(known);
      window.handOver = async () => {
        const { model, report } = await training;
        staff.data = next;
        staff.model = await model.save();
        return [report.evaluation.rows, (await detailOf(staff, "scored")).scores.rank.length];
      };
      staff.model = new Uint8Array(8);
      return (await detailOf(staff, "error")).code;
    }, texts);
    expect(heard).toBe("not-a-model");
    expect(await user.text("#staff [role=alert]")).toContain("这不是 Propensity 模型文件");
    await user.click("Train the model");
    expect(await user.page.evaluate(() => window.handOver())).toEqual([5000, 3000]);
    await user.settle();
    expect(await user.text("#analyst h2")).toContain("Contact the top");
    expect(await user.text("#staff [role=status]")).toBe("名单共 3,000 位客户");
    expect(await user.page.locator("#staff .steps").count()).toBe(0);
    expect(await user.button("打开已保存的模型").count()).toBe(0);

    const style = (selector, name) =>
      user.page
        .locator(selector)
        .first()
        .evaluate((element, name) => getComputedStyle(element)[name], name);
    expect(await style("#analyst h2", "textTransform")).toBe("none");
    expect(await style("body > .card", "paddingTop")).toBe("0px");
    expect(await style("#analyst .primary", "backgroundColor")).toBe("rgb(120, 0, 90)");
    expect(await style("#analyst .footer", "display")).toBe("none");
    expect(await style("#staff .app", "colorScheme")).toBe("dark");
  });

  test("removing the element ends its workers", async () => {
    const user = await visit(PORTAL);
    // Idle workers end by a timer, which must not be what passes this test.
    await user.page.evaluate(() => {
      window.setTimeout = () => 0;
    });
    await user.click("Try generated customers");
    await user.button("Train the model").click();
    await expect.poll(() => user.page.workers().length).toBeGreaterThan(0);
    await user.page.locator("#analyst").evaluate((element) => element.remove());
    await expect.poll(() => user.page.workers().length, { timeout: 10_000 }).toBe(0);
  });

  test("propensity.html works from a disk, with workers", async () => {
    const user = await visit(pathToFileURL(join(root, "site/propensity.html")).href);
    await user.click("Try generated customers");
    await user.click("Train the model");
    expect(await user.text("h2")).toContain("Contact the top");
    expect(user.page.workers().length).toBeGreaterThan(0);
  });

  test("the hosted page may not connect to another origin", async () => {
    const user = await visit();
    const sameServer = user.page.url().replace("localhost", "127.0.0.1");
    const outcome = await user.page.evaluate(
      (url) =>
        fetch(url, { mode: "no-cors" }).then(
          () => "sent",
          () => "refused",
        ),
      sameServer,
    );
    expect(outcome).toBe("refused");
    await expect.poll(() => user.faults.join()).toContain("Content Security Policy");
    user.faults.length = 0;
  });
}
