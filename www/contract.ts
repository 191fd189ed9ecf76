// What a host page can set on the element, and hear from it.

import type { Model, Notice, Scores, Source, Table, Trained } from "../js/index.js";

/** The `detail` of each event. `trained` and `scored` bubble; `error` does not, so it never reaches `window.onerror`. */
export interface PropensityEvents {
  trained: Trained;
  scored: { scores: Scores; table: Table };
  error: Notice;
}

/** The element's own properties. Its language is the `lang` attribute, on it or on an ancestor. */
export interface PropensityProperties {
  /** Also an attribute. `"auto"` follows the system. */
  theme: "auto" | "light" | "dark";
  /** Also the attribute `score-only`. Leaves only the scoring of a file with a saved model. */
  scoreOnly: boolean;
  /** Customers to learn from or, in score-only mode, to score. */
  data: Source | Table | undefined;
  /** A model, or a saved one, to score with. */
  model: Model | Blob | ArrayBuffer | ArrayBufferView | undefined;
}

interface Listening {
  addEventListener<Name extends keyof PropensityEvents>(
    name: Name,
    listener: (event: CustomEvent<PropensityEvents[Name]>) => void,
    options?: boolean | AddEventListenerOptions,
  ): void;
}

/** `<propensity-app>`. */
export type PropensityApp = Listening & HTMLElement & PropensityProperties;
