#!/usr/bin/env node
// The `propensity` command: picks a subcommand, and turns its outcome into output and an exit code.

import { readFile } from "node:fs/promises";
import { PropensityError } from "../index.js";
import { type Command, helpFor, parse, UsageError } from "./arguments.js";
import { score } from "./score.js";
import { serve } from "./serve.js";
import { Terminal } from "./terminal.js";
import { train } from "./train.js";

const COMMANDS = new Map<string, Command>(Object.entries({ train, score, serve }));
const EXIT = { failure: 1, usage: 2, SIGINT: 130, SIGTERM: 143 };
const HELP = `Usage: propensity <command> [options]

${[...COMMANDS].map(([name, { summary }]) => `  ${name}  ${summary}`).join("\n")}

propensity <command> --help lists a command's options. --version prints the version.`;

const [name = "", ...rest] = process.argv.slice(2);
const terminal = new Terminal(rest.includes("--json"));
const interruption = new AbortController();
for (const signal of ["SIGINT", "SIGTERM"] as const) {
  process.once(signal, () => {
    process.exitCode = EXIT[signal];
    interruption.abort();
  });
}

try {
  await dispatch();
} catch (thrown) {
  if (interruption.signal.aborted) terminal.fail({ code: "interrupted", message: "Stopped before the end." });
  else report(thrown);
}

async function dispatch(): Promise<void> {
  if (["--help", "-h", "help"].includes(name)) return console.log(HELP);
  if (name === "--version")
    return console.log(JSON.parse(await readFile(new URL("../../package.json", import.meta.url), "utf8")).version);
  const command = COMMANDS.get(name);
  if (!command) throw new UsageError(`${name ? `There is no command “${name}”.` : "Name a command."}\n\n${HELP}`);
  terminal.flags = Object.keys(command.flags);
  const given = parse(command, rest);
  if (given.has("help")) return console.log(helpFor(name, command));
  await command.run(given, terminal, { signal: interruption.signal, workers: given.number("workers") });
}

function report(thrown: unknown): void {
  const reason = thrown instanceof Error ? thrown.message : String(thrown);
  const isFromSystem = thrown instanceof Error && "syscall" in thrown;
  const problem =
    thrown instanceof PropensityError
      ? thrown.problem
      : { code: isFromSystem ? "system-error" : "internal-error", message: reason, reason };
  terminal.fail(problem);
  process.exitCode = ["usage", "invalid-option", "unknown-option"].includes(problem.code) ? EXIT.usage : EXIT.failure;
}
