// One WebAssembly instance, and what it holds from one operation to the next.

import { bind as bindMain } from "../../pkg/propensity.js";
import type { ColumnData, TableData } from "../../pkg/types.js";
import { bind as bindWorkbooks } from "../../pkg/workbooks.js";

/** The main module, or the one that only reads files and writes workbooks. */
export type ModuleName = "propensity" | "workbooks";

/** A compiled module. */
export interface Compiled {
  name: ModuleName;
  module: WebAssembly.Module;
}

/** A table that was sent ahead, in pieces, by `stage`. */
export interface Staged extends Omit<TableData, "columns"> {
  slot: number;
}

/** The exports of all modules. An instance has only its own, and is asked only for those. */
export type Core = ReturnType<typeof bindMain> & Pick<ReturnType<typeof bindWorkbooks>, "listXlsx">;

/** A place for an object of the core, which is freed when the call ends. */
export class Held<T extends { free(): void }> {
  #thing?: T;

  get(): T {
    if (this.#thing === undefined) throw new Error("an operation came out of order");
    return this.#thing;
  }

  set(thing: T | undefined): void {
    this.#thing?.free();
    this.#thing = thing;
  }

  /** Gives the object to a method that consumes it. */
  take(): T {
    const thing = this.get();
    this.#thing = undefined;
    return thing;
  }
}

export class Instance {
  #staged: ColumnData[][] = [];
  readonly #held: Held<{ free(): void }>[] = [];

  private constructor(
    readonly core: Core,
    private readonly memory: WebAssembly.Memory,
  ) {}

  static async of({ name, module }: Compiled): Promise<Instance> {
    const core = (name === "workbooks" ? bindWorkbooks() : bindMain()) as unknown as Core & Core["default"];
    return new Instance(core, (await core({ module_or_path: module })).memory);
  }

  hold<T extends { free(): void }>(): Held<T> {
    const held = new Held<T>();
    this.#held.push(held);
    return held;
  }

  stage = (slot: number, columns: ColumnData[]): void => {
    this.#staged[slot] = [...(this.#staged[slot] ?? []), ...columns];
  };

  /** Takes a staged table. */
  table = ({ slot, ...rest }: Staged): TableData => ({ ...rest, columns: this.#staged[slot]?.splice(0) ?? [] });

  /** Drops what the last call left, and gives the bytes that the instance has grown to. */
  clear = (): number => {
    for (const held of this.#held) held.set(undefined);
    this.#staged = [];
    return this.memory.buffer.byteLength;
  };
}
