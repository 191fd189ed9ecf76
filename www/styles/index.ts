// The element's style sheets, which Lit adopts: a strict security policy forbids <style>.

import { unsafeCSS } from "lit";
import campaign from "./campaign.css";
import controls from "./controls.css";
import data from "./data.css";
import list from "./list.css";
import results from "./results.css";
import shell from "./shell.css";
import study from "./study.css";
import theme from "./theme.css";

export const styles = [theme, shell, controls, data, results, list, campaign, study].map((sheet) => unsafeCSS(sheet));
