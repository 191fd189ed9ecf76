// Compares what the defaults gave for one export with the truth.

import { evaluate } from "propensity";
import { dayOf } from "./dates.js";
import { exportOf } from "./exports.js";
import { useDefaults } from "./user.js";

/** Fewer customers than this make a value personal. */
const CROWD = 5;

const meanOf = (values) => values.reduce((total, value) => total + value, 0) / values.length;
const shown = (number) => number.toFixed(3);
const hitsOf = (records) => records.map(({ hit }) => hit);
const truthsOf = (records) => records.map(({ probability }) => probability);
const aucOf = async (records, scores) => (await evaluate(hitsOf(records), scores, { workers: 0 })).auc;

/** The records in the order of the table's rows, which for a log is not the file's. */
async function recordsOf(table, records, events) {
  if (!events) return records;
  const byId = new Map(records.map((record) => [String(events.id.cell(record)), record]));
  return (await table.rows()).map((row) => byId.get(String(row[events.id.name])));
}

/** The records that the report's figures come from. */
function tested(records, { validation }) {
  return validation.testedFrom ? records.filter(({ day }) => day >= dayOf(validation.testedFrom)) : records;
}

function* questionFaults({ outcome, columns, date }, { model, report }, records) {
  const { goal, asOf } = model.info.question;
  const hits = tested(records, report).filter(({ hit }) => hit).length;
  if (report.evaluation.positives !== hits) yield `it counted ${report.evaluation.positives} hits of ${hits}`;
  if (outcome.goal && goal !== outcome.goal) yield `the goal is “${goal}”`;
  const isDateClear = columns.some(({ tellsTheDate }) => tellsTheDate);
  if (asOf && isDateClear && Math.abs(dayOf(asOf) - dayOf(date)) > 3) yield `it took ${asOf} for ${date}`;
}

function* columnFaults({ columns }, { report }) {
  for (const { name, mustStay, isPersonal } of columns) {
    if (mustStay && !report.used.includes(name)) yield `it left out the honest “${name}”`;
    if (isPersonal && report.used.includes(name)) yield `it used the personal “${name}”`;
  }
}

async function* reportFaults({ report }, records) {
  const { auc, aucLow, aucHigh } = report.evaluation;
  const rows = tested(records, report);
  const best = await aucOf(rows, truthsOf(rows));
  // On the same rows, luck puts a model above the truth by much less than the interval of either.
  if (auc > best + 0.005 + (aucHigh - aucLow) / 3)
    yield `it reports an AUC of ${shown(auc)}; the truth has ${shown(best)}`;
}

async function* nextMonthFaults({ next }, records, nextRecords) {
  const hits = hitsOf(records).filter(Boolean).length;
  // A model cannot know that its file had more or fewer hits than were to be expected.
  const luck = hits / records.length - meanOf(truthsOf(records));
  const [found, truth] = [meanOf(next.scores.probability), meanOf(truthsOf(nextRecords))];
  if (Math.abs(found - truth - luck) > 0.01 + 0.6 / Math.sqrt(Math.min(records.length, nextRecords.length))) {
    yield `next month's mean probability is ${shown(found)}; the truth is ${shown(truth)}`;
  }
  const [auc, best] = [await aucOf(nextRecords, next.scores.raw), await aucOf(nextRecords, truthsOf(nextRecords))];
  // The fewer the hits, the less of the truth can be learnt.
  if (auc < best - 0.02 - 1 / Math.sqrt(hits)) yield `next month's AUC is ${shown(auc)}; the truth has ${shown(best)}`;
}

async function* privacyFaults({ columns, records }, { model, report }) {
  const kept = new TextDecoder().decode(await model.save()) + JSON.stringify([model.info, report]);
  for (const { name, cell } of columns.filter(({ isPersonal }) => isPersonal)) {
    const holders = new Map();
    for (const record of records)
      holders.set(cell(record), (holders.get(cell(record)) ?? new Set()).add(record.number));
    const exposed = [...holders].filter(([value, numbers]) => numbers.size < CROWD && kept.includes(value));
    if (exposed.length > 0) yield `the model or report holds ${exposed.length} values of “${name}”`;
  }
}

async function* faultsOf(made, result) {
  const records = await recordsOf(result.table, made.records, made.events);
  const nextRecords = await recordsOf(result.next.table, made.nextRecords, made.events);
  yield* questionFaults(made, result, records);
  yield* columnFaults(made, result);
  yield* reportFaults(result, records);
  yield* nextMonthFaults(result, records, nextRecords);
  yield* privacyFaults(made, result);
}

/** Runs one export, and gives what it was `about`, the `questions` that were asked and the `faults` that were left. */
export async function simulate(seed) {
  const made = exportOf(seed);
  const [questions, faults] = [[], []];
  try {
    for await (const fault of faultsOf(made, await useDefaults(made, questions))) faults.push(fault);
  } catch (error) {
    faults.push(error.code ? `${error.code}: ${error.message}` : error.message);
  }
  return { seed, about: made.about.join(", "), questions, faults };
}
