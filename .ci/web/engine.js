// warband-capi, compiled to WebAssembly. It is given no imports: no clock, no threads and no files.

import { readFileSync } from "node:fs";

/** @type {(name: string) => string} */
export const setting = (name) => process.env[name] ?? fail(`${name} is not set`);

/** @type {(message: string) => never} */
const fail = (message) => {
  throw new Error(message);
};

const { exports } = new WebAssembly.Instance(
  new WebAssembly.Module(readFileSync(setting("ENGINE"))),
);
const memory = /** @type {WebAssembly.Memory} */ (exports.memory);
const PAGE = 65536;
const SPACE = 1024 * PAGE;
// The allocator takes only the pages that it has grown itself, so these are ours.
const answer = memory.grow(SPACE / PAGE + 1) * PAGE;
const space = answer + PAGE;
const view = () => new DataView(memory.buffer);

/** @type {(name: string, ...values: number[]) => number} */
const raw = (name, ...values) => /** @type {Function} */ (exports[`warband_${name}`])(...values);

/** @type {(name: string, ...values: number[]) => void} */
export function call(name, ...values) {
  if (raw(name, ...values)) {
    const text = new Uint8Array(memory.buffer, raw("last_error"));
    fail(new TextDecoder().decode(text.subarray(0, text.indexOf(0))));
  }
}

/** Calls a function whose last parameter hands out a handle or a count.
 * @type {(name: string, ...values: number[]) => number} */
export function ask(name, ...values) {
  call(name, ...values, answer);
  return view().getUint32(answer, true);
}

/** The game that a save holds, or in which a recording ends.
 * @type {(how: "load" | "replay", bytes: Uint8Array) => number} */
export function open(how, bytes) {
  new Uint8Array(memory.buffer, space, SPACE).set(bytes);
  return ask(how, space, bytes.length);
}

/** @type {(handle: number) => Buffer} */
export function bytesOf(handle) {
  const length = ask("read_bytes", handle, space, SPACE);
  call("bytes_free", handle);
  return Buffer.from(memory.buffer.slice(space, space + length));
}

/** @type {(game: number) => string} */
export function hashOf(game) {
  call("hash", game, answer);
  return view().getBigUint64(answer, true).toString(16).padStart(16, "0");
}

/** @type {(game: number) => { id: bigint, x: number, y: number, team: number }[]} */
export function unitsOf(game) {
  const SIZE = 56; // of a WarbandUnit
  return Array.from(
    { length: ask("read_units", game, space, Math.floor(SPACE / SIZE)) },
    (_, nth) => {
      const unit = new DataView(memory.buffer, space + nth * SIZE);
      const [x, y] = [unit.getFloat32(16, true), unit.getFloat32(20, true)];
      return { id: unit.getBigUint64(0, true), x, y, team: unit.getUint8(54) };
    },
  );
}
