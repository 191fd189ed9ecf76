// Every error and notice, by language and `code`.

import { campaign } from "./campaign.js";
import { events } from "./events.js";
import { models } from "./models.js";
import { question } from "./question.js";
import { reading } from "./reading.js";
import { running } from "./running.js";
import { scoring } from "./scoring.js";
import type { Sentences } from "./sentences.js";
import { training } from "./training.js";

const AREAS = [campaign, events, models, question, reading, running, scoring, training];

export const problems: Sentences = {
  en: Object.assign({}, ...AREAS.map(({ en }) => en)),
  zh: Object.assign({}, ...AREAS.map(({ zh }) => zh)),
};
