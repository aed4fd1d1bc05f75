// What this machine recorded plays in WebAssembly, and the reverse.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";

import { ask, bytesOf, call, hashOf, open, setting } from "./engine.js";

const folder = setting("RECORDINGS");
const names = readdirSync(folder).flatMap((file) => file.match(/.*(?=\.rec$)/) ?? []);
const scratch = mkdtempSync(join(tmpdir(), "warband-"));
after(() => rmSync(scratch, { recursive: true }));

test("there are recordings, and one that is spoilt is refused", () => {
  assert.ok(names.length > 0);
  const bytes = readFileSync(join(folder, `${names[0]}.rec`));
  assert.throws(() => open("replay", bytes.subarray(0, -9)), /cut short|damaged/);
});

for (const name of names) {
  test(`${name} replays here, and goes on from its save as it does natively`, () => {
    call("game_free", open("replay", readFileSync(join(folder, `${name}.rec`))));

    const save = readFileSync(join(folder, `${name}.sav`));
    const game = open("load", save);
    assert.ok(bytesOf(ask("save", game)).equals(save), "it saves the same bytes");
    call("start_recording", game, 10);
    for (let tick = 0; tick < 100; tick++) {
      call("step", game);
    }
    const recording = join(scratch, `${name}.rec`);
    writeFileSync(recording, bytesOf(ask("stop_recording", game)));
    const report = execFileSync(setting("WARBAND"), ["replay", recording], { encoding: "utf8" });
    assert.ok(report.includes(hashOf(game)), report);
    call("game_free", game);
  });
}
