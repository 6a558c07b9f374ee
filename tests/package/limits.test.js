// A battle is plain data that a caller may have edited. Every function holds it to the limits, and goes on working.
import assert from "node:assert/strict";
import { test } from "node:test";
import init, { fromLink, give, muster, musterText, odds, orders, outcome, report, resolve, toLink } from "../../dist/api/index.js";
import { bomb } from "./bomb.js";

const { memory } = await init();
const POST = "Commander: Edric - Warfare 4\nSpears - Trained Infantry\nVs.\nCommander: Ysa - Warfare 4\nBows - Trained Archers";
const { battle } = muster(POST);
const fought = resolve(battle, { seed: 1 });

const TAKERS = [musterText, resolve, outcome, orders, odds, toLink, (edited) => report(edited, "plain"), (edited) => give(edited, {})];

const EDITS = [
  [/200 units/, ({ muster }) => muster.sheets.push(...Array(199).fill(muster.sheets[1]))],
  [/to 999/, ({ muster }) => (muster.sheets[1].figures.health = 1000)],
  [/too large/, ({ muster }) => (muster.sheets[1].figures.health = 2 ** 40)],
  [/whole number/, ({ muster }) => (muster.sheets[1].figures.health = 1.5)],
  [/to 20/, ({ muster }) => (muster.sheets[0].figures.strategy = 21)],
  [/to 1,000/, ({ muster }) => (muster.houseRules["round-limit"] = 1001)],
  [/200 characters/, ({ muster }) => (muster.title = "a".repeat(201))],
  [/100 squares/, ({ muster }) => (muster.map = { rows: Array(101).fill(".."), places: [] })],
  [/100,000 steps/, (edited) => (edited.entries = Array(100_001).fill({ play: 0 }))],
  [/1 MB/, (edited) => (edited.entries = Array(300).fill({ ruling: { narrate: "a".repeat(4000) } }))],
  [/20 MB/, (edited) => (edited.muster.title = "a".repeat(21 << 20))],
  [/plain JSON/, (edited) => (edited.view = edited)],
];

test("each function refuses a battle that was edited past a limit", () => {
  for (const [message, edit] of EDITS) {
    const edited = structuredClone(battle);
    edit(edited);
    for (const take of TAKERS) assert.throws(() => take(edited), { name: "Error", message });
  }
  assert.deepEqual(resolve(battle, { seed: 1 }), fought);
});

test("a seed is a whole number, and trials are from 1 to 100,000,000", () => {
  for (const seed of [0.5, NaN, Infinity, 2 ** 64, "7", {}]) {
    for (const take of [resolve, odds]) assert.throws(() => take(battle, { seed }), /seed, which is a whole number/);
  }
  for (const trials of [0, -1, 1.5, NaN, 100_000_001, 2 ** 40]) assert.throws(() => odds(battle, { trials }), /1 to 100,000,000/);
});

test("a gigabyte in a link, or a huge string, is refused without being taken in", () => {
  const huge = "a".repeat(300 << 20);
  assert.throws(() => fromLink(bomb(1024)), /limit of 1 MB/);
  assert.throws(() => fromLink(huge), /limit of 1 MB/);
  assert.throws(() => muster(huge), /256 KB/);
  assert.ok(memory.buffer.byteLength < 64 << 20, `${memory.buffer.byteLength} bytes`);
  assert.deepEqual(fromLink(toLink(fought)), fought);
});
