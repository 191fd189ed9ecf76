// followUp: a campaign's result afterwards.

import type { FollowUpOptions as CoreOptions, FollowUp } from "../../pkg/types.js";
import { Session, sizeOf } from "../engine/session.js";
import { invalid } from "../errors.js";
import type { Model } from "../model.js";
import { type RunOptions, separate, toJson } from "../options.js";
import { readTable, type Source } from "../read/table.js";
import { dataOf, isTable, type Table } from "../table.js";
import { givenSheets, readSheets, type Sheets, sizeOfSheets, stageSheets } from "./sheets.js";

/** How a list and its outcomes are joined. What is left out is found from the files, or asked for. */
export interface FollowUpOptions extends Omit<CoreOptions, "learnt">, RunOptions {
  /** The model that made the list, which says what a hit is. */
  model?: Model;
}

/** Joins a past list, as `toCsv` or `toXlsx` wrote it, to what then happened. Each may be a table or a file. */
export async function followUp(list: Table | Source, outcomes: Sheets, options?: FollowUpOptions): Promise<FollowUp> {
  const [run, { model, ...rest }] = separate(options);
  const learnt = model?.info?.question;
  if (model !== undefined && !learnt) throw invalid("model", "expected a model from train, fit or loadModel");
  const json = toJson({ ...rest, learnt });
  const listed = dataOf(isTable(list) ? list : await readTable(list, { signal: run.signal, workers: run.workers }));
  const given = givenSheets([await readSheets(outcomes, run)]);
  return Session.run(run, async (session) => {
    const runner = await session.runner(sizeOf(listed) + sizeOfSheets(given));
    const staged = await session.stage(runner, listed);
    return runner.call("followUp", staged, await stageSheets(session, runner, given), json);
  });
}
