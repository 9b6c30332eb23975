// Builds generated dumps under a memory cap, and prints each stage's time and the peak memory. Linux only.
// node tests/bench/scale.js ARTICLES CAP_MB MEMORY_MB [WRITTEN]
// With WRITTEN, only that many articles have text, and SQL dumps give the titles of them all.

import { spawnSync } from "node:child_process";
import { statSync } from "node:fs";
import { join } from "node:path";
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
process.exitCode = spawnSync("time", [...measured, ...capped, ...build], { stdio: "inherit" }).status ?? 1;
