// The public names of lists, plans and follow-up.

export type {
  ColumnChoice,
  ControlDesign,
  FollowUp,
  LeftOut,
  OutcomeReading,
  Outlook,
  Suppression,
  ViewOptions,
} from "../../pkg/types.js";
export { type CsvRowOptions, type ListView, Scores } from "../scores.js";
export { type FollowUpOptions, followUp } from "./follow-up.js";
export type { ListOptions } from "./list.js";
export { type CampaignPlan, type PlanOptions, plan } from "./plan.js";
export { readSheets, type Sheets } from "./sheets.js";
export type { DoNotContact, Suppress } from "./suppress.js";
export { distinctValues } from "./values.js";
