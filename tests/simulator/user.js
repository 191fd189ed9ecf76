// A user who takes every default, and answers truthfully whatever Propensity asks.

import { fromEvents, readTable, train } from "propensity";

/** Calls `attempt` with no date, and again with the true one if it is asked for. */
async function withDateIfAsked(date, questions, attempt) {
  try {
    return await attempt({});
  } catch (error) {
    if (error.code !== "needs-date") throw error;
    questions.push("the date");
    return attempt({ asOf: date });
  }
}

async function tableOf({ file, events, date }, run) {
  const table = await readTable(file, run);
  if (!events) return table;
  return fromEvents({
    logs: [{ table: await readTable(events.log, run), customer: events.id.name, date: events.date }],
    customers: { table, customer: events.id.name },
    asOf: date,
    churn: { rule: "inactive", days: events.days },
    ...run,
  });
}

/** The options that say what the outcome is: as suggested, or as the user knows it where the suggestion is unsure. */
function outcomeOptions(overview, { name, positive, goal }, questions) {
  if (overview.confident) {
    const hits = overview.values.filter(({ hit }) => hit).map(({ value }) => value);
    return { target: overview.target, ...(overview.values.length > 2 && { positive: hits }) };
  }
  questions.push("the outcome");
  return { target: name, positive, goal: goal ?? undefined };
}

/** Trains, and trains again without each doubtful column that was in truth written afterwards. */
async function trainAndAnswer(table, options, made, questions) {
  const answers = { ignore: [], keep: [] };
  for (;;) {
    const trained = await withDateIfAsked(made.date, questions, (date) =>
      train(table, { ...options, ...Object.assign(answers, date) }),
    );
    const doubted = trained.report.notices.filter(({ code }) => code === "doubtful-column").map(({ column }) => column);
    const answered = doubted.find((name) => [...answers.ignore, ...answers.keep].includes(name));
    if (answered) throw new Error(`it asked twice about “${answered}”`);
    questions.push(...doubted.map((name) => `whether “${name}” was known`));
    const isLate = (name) => made.columns.some((column) => column.name === name && column.isAfterwards);
    for (const name of doubted) answers[isLate(name) ? "ignore" : "keep"].push(name);
    if (!doubted.some(isLate)) return trained;
  }
}

async function scoreNextMonth(model, made, questions, run) {
  const table = await readTable(made.nextFile, run);
  if (made.events) {
    return model.scoreEvents({ logs: [await readTable(made.events.nextLog, run)], customers: table }, run);
  }
  return {
    table,
    scores: await withDateIfAsked(made.nextDate, questions, (date) => model.score(table, { ...date, ...run })),
  };
}

/** From this month's file to next month's scores. What was asked on the way is added to `questions`. */
export async function useDefaults(made, questions) {
  const run = { workers: 0 };
  const table = await tableOf(made, run);
  const overview = await table.overview(run);
  const options = { ...outcomeOptions(overview, made.outcome, questions), effort: "quick", ...run };
  if (options.target !== made.outcome.name) throw new Error(`it was sure that the outcome is “${options.target}”`);
  const trained = await trainAndAnswer(table, options, made, questions);
  return { table, ...trained, next: await scoreNextMonth(trained.model, made, questions, run) };
}
