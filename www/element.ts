// `propensity/element`: defines <propensity-app>. Its types name nothing of Lit, which consumers need not install.

import { App } from "./app.js";
import type { PropensityApp } from "./contract.js";

export type { PropensityApp, PropensityEvents } from "./contract.js";

declare global {
  interface HTMLElementTagNameMap {
    "propensity-app": PropensityApp;
  }
}

if (!customElements.get("propensity-app")) customElements.define("propensity-app", App);
