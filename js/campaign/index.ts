// The public names of lists, plans and follow-up.

export type { CampaignPlan, FollowUp, FollowUpOptions, Outlook, ViewOptions } from "../../pkg/types.js";
export { type ListView, Scores } from "../scores.js";
export type { ListOptions } from "./list.js";
export { followUp, type PlanOptions, plan } from "./plan.js";
