// plan and followUp: a campaign's profit beforehand, and its result afterwards.

import type { CampaignPlan, Economics, FollowUp, FollowUpOptions } from "../../pkg/types.js";
import { Session, sizeOf } from "../engine/session.js";
import { invalid } from "../errors.js";
import { type RunOptions, separate, toJson } from "../options.js";
import { readTable, type Source } from "../read/table.js";
import type { Scores } from "../scores.js";
import { dataOf, isTable, type Table } from "../table.js";
import { type ListOptions, useList } from "./list.js";

/** The options of `plan`: the economics, and who is on the list. */
export interface PlanOptions extends Economics, RunOptions, Pick<ListOptions, "suppress" | "omitHits" | "id"> {}

/** Expected profit at each depth of the ranked list, and the best depth. */
export async function plan(scores: Scores, options: PlanOptions): Promise<CampaignPlan> {
  if (!scores?.listing) throw invalid("scores", "expected the scores from model.score or train");
  return useList<CampaignPlan, Economics>(
    scores.listing,
    options,
    ({ cost, value, successRate, fixedCost, budget }) => ["plan", { cost, value, successRate, fixedCost, budget }],
  );
}

/** Joins a past list, as `toCsv` or `toXlsx` wrote it, to what then happened. Each may be a table or a file. */
export async function followUp(
  list: Table | Source,
  outcomes: Table | Source,
  options: FollowUpOptions & RunOptions,
): Promise<FollowUp> {
  const [run, rest] = separate(options);
  const read = async (given: Table | Source) =>
    dataOf(isTable(given) ? given : await readTable(given, { signal: run.signal, workers: run.workers }));
  const [listed, known] = [await read(list), await read(outcomes)];
  return Session.run(run, async (session) => {
    const runner = await session.runner(sizeOf(listed) + sizeOf(known));
    return runner.call(
      "followUp",
      await session.stage(runner, listed),
      await session.stage(runner, known),
      toJson(rest),
    );
  });
}
