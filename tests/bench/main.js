// Prints the benchmark as Markdown. Usage: make bench [PARTS="speed load …"] [ROUNDS=3]
import { cpus, loadavg } from "node:os";
import { command } from "./parts/command.js";
import { features, shapes } from "./parts/features.js";
import { load } from "./parts/load.js";
import { page } from "./parts/page.js";
import { speed } from "./parts/speed.js";
import { ROUNDS } from "./report.js";

const PARTS = { speed, load, command, page, shapes, features };
const chosen = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(PARTS);
const unknown = chosen.find((name) => !Object.hasOwn(PARTS, name));
if (unknown) {
  console.error(`No part is named ${unknown}. The parts: ${Object.keys(PARTS).join(", ")}.`);
  process.exit(2);
}

const machine = `${cpus().length} × ${cpus()[0].model}, load ${loadavg()[0].toFixed(1)} at the start`;
console.log(`${machine}; Node ${process.version}; medians of ${ROUNDS} rounds or more.`);
for (const name of chosen) await PARTS[name]();
