// Builds generated dumps under a memory cap, and prints each stage's time and the peak memory. Linux only.
// node tests/bench/scale.js ARTICLES CAP_MB MEMORY_MB [WRITTEN]
// With WRITTEN, only that many articles have text, and SQL dumps give the titles of them all.

import { spawn } from "node:child_process";
import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { writeExport, writeSql } from "../harness/generated-dump.js";
import { COMMAND, scratchFolder } from "../harness/paths.js";

const [articles, cap, memory, written] = process.argv.slice(2).map(Number);
if (!memory) throw new Error("usage: scale.js ARTICLES CAP_MB MEMORY_MB [WRITTEN]");

const folder = scratchFolder();
const dumps = [writeExport(folder, articles, written), ...(written ? writeSql(folder, articles) : [])];
console.log(
  `${articles} articles in ${Math.round(dumps.reduce((sum, path) => sum + statSync(path).size, 0) / 1e6)} MB`,
);

const measured = ["--format", "%e s elapsed, %U s user, %S s system, %M KiB at the peak"];
const capped = ["prlimit", `--data=${cap * 1e6}`];
const build = [COMMAND, "build", ...dumps, "--out", join(folder, "bundle"), "--memory", String(memory)];
const timer = spawn("time", [...measured, ...capped, ...build], { stdio: ["ignore", "inherit", "pipe"] });
timer.on("close", (status) => (process.exitCode = status ?? 1));

/** The build's CPU time and peak memory so far. Unlike elapsed time, they hold on a busy machine. */
function usage() {
  const read = (path) => readFileSync(`/proc/${path}`, "utf8");
  try {
    const id = read(`${timer.pid}/task/${timer.pid}/children`).trim();
    const [user, system] = read(`${id}/stat`).split(" ").slice(13).map(Number);
    return `${(user + system) / 100} CPU s, ${/VmHWM:\s*(\d+)/.exec(read(`${id}/status`))[1]} KiB so far`;
  } catch {
    return ""; // It has ended.
  }
}

for await (const line of createInterface(timer.stderr)) console.log(line.padEnd(60), usage());
