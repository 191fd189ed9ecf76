// plan: a campaign's profit beforehand.

import type { CampaignPlan as CorePlan, Economics } from "../../pkg/types.js";
import { invalid } from "../errors.js";
import { separate } from "../options.js";
import type { Scores } from "../scores.js";
import { type ListOptions, useList } from "./list.js";
import { itemsOf, type Suppress } from "./suppress.js";

/** The options of `plan`: the economics, and who is on the list. */
export interface PlanOptions extends Economics, Omit<ListOptions, "value"> {}

/** Expected profit by depth. */
export interface CampaignPlan extends CorePlan {
  /** The list options that give the best list. */
  list: ListOptions;
}

/** Expected profit at each depth of the list, in the order of expected gain, and the best depth. */
export async function plan(scores: Scores, options: PlanOptions): Promise<CampaignPlan> {
  if (!scores?.listing) throw invalid("scores", "expected the scores from model.score or train");
  const [run, { cost, value, successRate, fixedCost, budget, ...list }] = separate(options);
  // An iterator could be gone through only once, and the best list needs it again.
  if (list.suppress !== undefined) list.suppress = itemsOf(list.suppress) as Suppress;
  const economics = { cost, value, successRate, fixedCost, budget };
  const found = await useList<CorePlan>(scores.listing, { ...list, ...run }, () => ["plan", economics]);
  return { ...found, list: { ...list, ...(typeof value === "string" && { value }), top: found.best.customers } };
}
