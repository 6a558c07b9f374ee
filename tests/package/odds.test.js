import assert from "node:assert/strict";
import { test } from "node:test";
import init, { muster, odds, outcome, resolve } from "../../dist/api/index.js";

await init();
const armies = (units) => `Commander: Ysa Tarn - Tactics 3\n${"Pikes - Fighting 3, Health 2\n".repeat(units)}`;
const battleOf = (units) => muster(`Rules: Tactics\n${armies(units)}Vs.\n${armies(units)}`).battle;

test("a small battle is exact, and a large one is simulated to half a point", () => {
  assert.equal(odds(battleOf(1)).method, "exact");
  const large = odds(battleOf(6));
  assert.equal(large.method, "simulated");
  assert.ok(large.margin > 0 && large.margin <= 0.005);
});

test("a simulation repeats for its seed", () => {
  const simulate = (seed) => odds(battleOf(1), { method: "simulated", trials: 1000, seed });
  assert.deepEqual(simulate(1), simulate(1));
  assert.notDeepEqual(simulate(1), simulate(2));
});

test("a battle that is over is certain", () => {
  const battle = resolve(battleOf(6), { seed: 1 });
  assert.equal(odds(battle).win[outcome(battle).winner], 1);
});

test("details describe each side and sheet, at the end or a few rounds on", () => {
  const { details } = odds(battleOf(1), { details: true, viewer: "public", doctrines: ["charge", null] });
  assert.deepEqual([details.casualties.length, details.fortunes.length], [2, 4]);
  const undecided = (rounds) => odds(battleOf(2), { rounds, viewer: 1 }).undecided;
  assert.ok(undecided(0) === 1 && undecided(1) < 1 && undecided(2) < undecided(1));
});

test("bad options throw an error that names them", () => {
  const wrong = [
    [{ method: "guess" }, /method.*exact/],
    ...[0, -1, 1.5, NaN, "9", 1e12].map((trials) => [{ trials }, /trials must be a whole number from 1 to/]),
    [{ seed: "x" }, /seed/],
    [{ viewer: 2 }, /no side 2/],
    [{ viewer: "spy" }, /viewer/],
    [{ doctrines: ["flee"] }, /flee/],
    [{ rounds: -1 }, /rounds/],
    [{ method: "exact" }, /too large for exact odds/],
  ];
  for (const [options, message] of wrong) assert.throws(() => odds(battleOf(30), options), message);
});
