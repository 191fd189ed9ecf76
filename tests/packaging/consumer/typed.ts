// A strict TypeScript consumer with no DOM.

import { PropensityError, type Report, readTable, train } from "propensity";

const table = await readTable(Array.from({ length: 200 }, (_, at) => ({ calls: at % 7, churn: at % 7 > at % 11 })));
const { model, report }: { model: { save(): Promise<Uint8Array> }; report: Report } = await train(table, {
  target: "churn",
  learners: [{ kind: "logistic", lambda: 1 }],
});
// @ts-expect-error The options are typed.
const refusal = await train(table, { target: "churn", effort: "slow" }).catch((error: unknown) => error);
// @ts-expect-error So is the report.
report.evaluation.acu;
console.log(report.evaluation.auc > 0.6 && (await model.save()).length > 0 && refusal instanceof PropensityError);
