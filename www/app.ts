// The element: joins the host page's attributes, properties and events to a workspace, and shows it.

import { LitElement, type PropertyValues } from "lit";
import { Locale } from "../js/messages/locale.js";
import type { PropensityProperties } from "./contract.js";
import { Workspace } from "./state/workspace.js";
import { styles } from "./styles/index.js";
import { shell } from "./views/shell.js";

export class App extends LitElement implements PropensityProperties {
  static override styles = styles;
  static override properties = {
    language: { attribute: "lang" },
    theme: {},
    scoreOnly: { type: Boolean, attribute: "score-only" },
    data: { attribute: false },
    model: { attribute: false },
  };

  declare language: string | null | undefined;
  declare data: PropensityProperties["data"];
  declare model: PropensityProperties["model"];
  theme: PropensityProperties["theme"] = "auto";
  scoreOnly = false;

  readonly #systemDark = matchMedia("(prefers-color-scheme: dark)");
  readonly #app = new Workspace({
    changed: () => this.requestUpdate(),
    set: (attribute, value) => this.setAttribute(attribute, value),
    emit: (name, detail) =>
      this.dispatchEvent(new CustomEvent(name, { detail, bubbles: name !== "error", composed: name !== "error" })),
  });
  #connection?: AbortController;
  #shown?: Pick<Workspace, "step" | "failure"> & { doubted?: string };

  override connectedCallback(): void {
    super.connectedCallback();
    this.#connection = new AbortController();
    const { signal } = this.#connection;
    this.#systemDark.addEventListener("change", () => this.requestUpdate(), { signal });
    window.addEventListener("beforeunload", (event) => this.#app.model.isUnsaved && event.preventDefault(), { signal });
    this.requestUpdate();
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#connection?.abort();
    // An element that is only being moved is back by then, and its work goes on.
    queueMicrotask(() => this.isConnected || this.#app.release());
  }

  protected override willUpdate(changed: PropertyValues): void {
    const app = this.#app;
    const tag = this.language || this.closest("[lang]")?.getAttribute("lang") || navigator.language;
    if (tag !== app.locale.tag) app.locale = new Locale(tag);
    app.isDark = this.theme === "dark" || (this.theme !== "light" && this.#systemDark.matches);
    app.scoreOnly = this.scoreOnly;
    app.model.isFixed = this.scoreOnly && Boolean(this.model);
    if (changed.has("model") && this.model) app.model.open(this.model);
    if (changed.has("data") && this.data) (this.scoreOnly ? app.list : app.data).open(this.data);
  }

  protected override render(): unknown {
    return shell(this.#app);
  }

  /** Takes the keyboard and the eye to a new error, step or question, unless the user is elsewhere on the host page. */
  protected override updated(): void {
    const [before, { step, failure }] = [this.#shown, this.#app];
    const doubted = this.#app.model.doubt?.column;
    this.#shown = { step, failure, doubted };
    if (!before || !this.#app.isTouched) return;
    const isNewFailure = failure && failure !== before.failure;
    if (!isNewFailure && step === before.step && doubted === before.doubted) return;
    this.renderRoot.querySelector<HTMLElement>(isNewFailure ? ".failure" : "h2")?.focus({ preventScroll: true });
    if (this.getBoundingClientRect().top < 0) this.scrollIntoView();
  }
}
