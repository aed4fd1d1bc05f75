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
  test(`${name} replays and resumes here, and what is stored here does so natively`, () => {
    call("game_free", open("replay", readFileSync(join(folder, `${name}.rec`))));

    const game = open("load", readFileSync(join(folder, `${name}.sav`)));
    const [save, recording] = [join(scratch, "here.sav"), join(scratch, "here.rec")];
    writeFileSync(save, bytesOf(ask("save", game)));
    call("start_recording", game, 10);
    for (let tick = 100; tick < 200; tick++) {
      call("step", game);
    }
    writeFileSync(recording, bytesOf(ask("stop_recording", game)));
    for (const command of [
      ["run", save, "--ticks", "200"],
      ["replay", recording],
    ]) {
      const report = execFileSync(setting("WARBAND"), [...command, "--json"], { encoding: "utf8" });
      assert.equal(JSON.parse(report).hash, hashOf(game));
    }
    call("game_free", game);
  });
}
