// Small comparisons that the API tests share.

import { evaluate } from "propensity";
import { expect } from "vitest";

export const logit = (p) => Math.log(p / (1 - p));
export const sum = (values) => values.reduce((total, value) => total + value, 0);
export const mean = (values) => sum(values) / values.length;
export const codes = ({ notices }) => notices.map(({ code }) => code);
export const aucOf = async (labels, { raw }) => (await evaluate(labels, raw)).auc;
export const without = (rows, ...names) =>
  rows.map((row) => Object.fromEntries(Object.entries(row).filter(([name]) => !names.includes(name))));

export function expectClose(found, expected, tolerance) {
  expect(found.length).toBe(expected.length);
  expect(Math.max(...Array.from(found, (value, at) => Math.abs(value - expected[at])))).toBeLessThan(tolerance);
}

/** Each field of `expected` is within `tolerance` of the same field of `found`. */
export function expectFields(found, expected, tolerance) {
  for (const [name, value] of Object.entries(expected)) {
    expect(Math.abs(found[name] - value), `${name}: ${found[name]} against ${value}`).toBeLessThan(tolerance);
  }
}

export function expectProbabilities({ probability, raw }) {
  expect([...probability, ...raw].filter((p) => !(p > 0 && p < 1))).toEqual([]);
}

/** The call fails with this code, and its message names `cause`. */
export const expectError = (call, code, cause = "") =>
  expect(call).rejects.toMatchObject({ code, message: expect.stringContaining(cause) });
