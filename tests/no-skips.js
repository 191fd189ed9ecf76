// A Vitest reporter that fails a run in which a test was skipped.

export class NoSkips {
  onTestRunEnd(modules) {
    const skipped = modules.flatMap((module) => [...module.children.allTests("skipped")]);
    if (skipped.length === 0) return;
    const names = skipped.map(({ module, fullName }) => `  ${module.relativeModuleId} > ${fullName}`);
    console.error(`With CI set and the data folder present, no test may be skipped:\n${names.join("\n")}`);
    process.exitCode = 1;
  }
}
