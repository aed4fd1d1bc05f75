// Times the ticks of a save in WebAssembly: ENGINE=warband_capi.wasm node tick.js SAVE TICKS

import { readFileSync } from "node:fs";

import { call, hashOf, open } from "./engine.js";

const [save, ticks] = process.argv.slice(2);
const game = open("load", readFileSync(save));
const times = Array.from({ length: Number(ticks) }, () => {
  const start = performance.now();
  call("step", game);
  return performance.now() - start;
}).sort((one, other) => one - other);
console.log(`median ${times[times.length >> 1].toFixed(2)} ms, hash ${hashOf(game)}`);
