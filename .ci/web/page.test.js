// The page, driven as a player would. What it does is read from its saves, by the engine.

import assert from "node:assert/strict";
import { mkdirSync, readFileSync, readdirSync } from "node:fs";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { after, test } from "node:test";
import { gzipSync } from "node:zlib";

import { chromium } from "playwright-core";

import { open, setting, unitsOf } from "./engine.js";

/** @typedef {import("playwright-core").Page} Page */

const folder = setting("PAGE");
const files = new Map(
  readdirSync(folder).map((name) => [`/${name}`, readFileSync(join(folder, name))]),
);
const types = new Map([
  [".html", "text/html"],
  [".js", "text/javascript"],
  [".wasm", "application/wasm"],
]);
const server = createServer(({ url = "" }, response) => {
  response.writeHead(files.has(url) ? 200 : 404, { "content-type": types.get(extname(url)) ?? "" });
  response.end(files.get(url));
});
await new Promise((resolve) => server.listen(0, "127.0.0.1", () => resolve(null)));
const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
after(() => server.close());

const LEVEL = `map.file = "field.map"
squads = [{ team = 1, units = { knight = 4 }, at = [4, 10] }]`;
const FIELD = `type octile\nheight 20\nwidth 40\nmap\n${`${".".repeat(40)}\n`.repeat(20)}`;

/** Opens the page, and fails the test if anything is logged as an error.
 * @type {(link: string, flags: string[], play: (page: Page) => Promise<void>) => Promise<void>} */
async function visit(link, flags, play) {
  const args = ["--enable-unsafe-swiftshader", ...flags];
  const browser = await chromium.launch({ executablePath: setting("CHROMIUM"), args });
  try {
    const page = await browser.newPage({ viewport: { width: 1000, height: 640 } });
    /** @type {string[]} */
    const errors = [];
    page.setDefaultTimeout(120_000);
    page.on("pageerror", (error) => errors.push(error.message));
    page.on("console", (line) => line.type() === "error" && errors.push(line.text()));
    await page.goto(`http://127.0.0.1:${port}/index.html${link}`);
    await play(page);
    assert.deepEqual(errors, []);
  } finally {
    await browser.close();
  }
}

/** Lets the page draw, so that it has taken each input before the next.
 * @type {(page: Page) => Promise<void>} */
async function frames(page) {
  for (let frame = 0; frame < 3; frame++) {
    await page.evaluate(() => new Promise(requestAnimationFrame));
  }
}

/** @type {(page: Page) => Promise<void>} */
const loaded = (page) => page.locator("#status").waitFor({ state: "detached" });

/** @type {(page: Page, key: string) => Promise<void>} */
const press = (page, key) => page.keyboard.press(key).then(() => frames(page));

/** Makes quick saves until the units in one are as wanted.
 * @type {(page: Page, wanted: (units: ReturnType<typeof unitsOf>) => boolean) => Promise<ReturnType<typeof unitsOf>>} */
async function until(page, wanted) {
  for (let tries = 0; tries < 400; tries++) {
    await press(page, "F5");
    const save = await page.evaluate(() => localStorage.getItem("warband-quick.sav"));
    const units = save ? unitsOf(open("load", Buffer.from(save, "base64"))) : null;
    if (units && wanted(units)) {
      return units;
    }
  }
  assert.fail(`never came about: ${wanted}`);
}

/** @type {(page: Page, files: Record<string, Buffer | string>) => Promise<void>} */
async function drop(page, files) {
  const contents = Object.entries(files).map(([name, bytes]) => ({
    name,
    bytes: [...Buffer.from(bytes)],
  }));
  const dataTransfer = await page.evaluateHandle((contents) => {
    const transfer = new DataTransfer();
    contents.forEach(({ name, bytes }) =>
      transfer.items.add(new File([new Uint8Array(bytes)], name)),
    );
    return transfer;
  }, contents);
  await page.dispatchEvent("canvas", "drop", { dataTransfer });
}

/** Kept for people to look at.
 * @type {(page: Page, name: string) => Promise<unknown>} */
function photograph(page, name) {
  mkdirSync(`${folder}-pictures`, { recursive: true });
  return page.screenshot({ path: join(`${folder}-pictures`, `${name}.png`) });
}

test("it is at most 5 MB compressed", (context) => {
  const size = [...files.values()].reduce((sum, bytes) => sum + gzipSync(bytes).length, 0);
  context.diagnostic(`${size} bytes`);
  assert.ok(size <= 5e6);
});

test("it opens on something moving, follows a link, and fills the window", () =>
  visit("", [], async (page) => {
    await loaded(page);
    const [first] = await until(page, () => true);
    await until(page, (units) => Math.hypot(units[0].x - first.x, units[0].y - first.y) > 3);
    await photograph(page, "first");

    await page.evaluate(() => (location.hash = "juggernaut"));
    await until(page, (units) => units.filter((unit) => unit.team === 2).length === 1);
    await page.setViewportSize({ width: 800, height: 700 });
    await page.waitForFunction(() => document.querySelector("canvas")?.width === 800);
  }));

test("a dropped level is played by mouse, survives a reload, and is downloaded", () =>
  visit("#breach", [], async (page) => {
    await loaded(page);
    await drop(page, { "field.map": FIELD, "level.toml": LEVEL });
    await until(page, (units) => units.length === 4);
    await page.evaluate(() => {
      for (const type of ["contextmenu", "wheel"]) {
        const note = (/** @type {Event} */ event) =>
          setTimeout(() => event.defaultPrevented || console.error(`the browser got ${type}`));
        addEventListener(type, note, true);
      }
    });
    const steps = [
      () => page.mouse.move(90, 150),
      () => page.mouse.down(),
      () => page.mouse.move(400, 400),
      () => page.mouse.up(),
      () => page.mouse.click(800, 260, { button: "right" }),
      () => page.mouse.wheel(0, -20),
    ];
    for (const step of steps) {
      await step().then(() => frames(page));
    }
    await until(page, (units) => units.every((unit) => unit.x > 25));
    await photograph(page, "ordered");

    await page.reload();
    await loaded(page);
    await press(page, "F9");
    await until(page, (units) => units.length === 4 && units[0].x > 25);

    // The menu's buttons are drawn on the canvas, so they are found by their place.
    for (const [how, x] of /** @type {const} */ ([
      ["load", 594],
      ["replay", 676],
    ])) {
      await press(page, "Escape");
      await photograph(page, "menu");
      const [download] = await Promise.all([
        page.waitForEvent("download"),
        page.mouse.click(x, 83),
      ]);
      const bytes = readFileSync(await download.path());
      assert.equal(unitsOf(open(how, bytes)).length, 4);
      await frames(page);
    }
  }));

test("it follows the density of the screen", () =>
  visit("#breach", ["--force-device-scale-factor=2"], async (page) => {
    await loaded(page);
    await page.waitForFunction(() => document.querySelector("canvas")?.width === 2000);
  }));

test("without WebGL it says so", () =>
  visit("", ["--disable-3d-apis"], (page) => page.getByText("Warband needs WebGL").waitFor()));
