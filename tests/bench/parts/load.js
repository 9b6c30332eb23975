import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { PACKAGE } from "../../harness/paths.js";
import { bundleBytes } from "../../package/support.js";
import { inNode, withChromium } from "../hosts.js";
import { figure, medians, megabytes, ROUNDS, table, times } from "../report.js";

const JOBS = {
  "wink-nlp": { tool: "wink" },
  lite: { tool: "scopelink", options: { bundle: "lite" } },
  full: { tool: "scopelink", options: { bundle: "full" } },
  "full, es, zh": { tool: "scopelink", options: { bundle: "full", languages: ["en", "es", "zh"] } },
};

async function loadTimes(host) {
  const trials = Object.entries(JOBS).map(([name, job]) => [name, async () => (await host(job)).loadMs]);
  for (const [, fillCaches] of trials) await fillCaches();
  return medians(Object.fromEntries(trials), 2 * ROUNDS + 1);
}

/** From cached bytes to the first result; then memory and downloads. */
export async function load() {
  const places = [await loadTimes(inNode), await withChromium(({ inChromium }) => loadTimes(inChromium))];
  const rows = Object.keys(JOBS).map((name) => [
    name,
    ...places.flatMap((ms) => [ms[name], times(ms[name] / ms["wink-nlp"])]),
  ]);
  table(
    "Import, load and first result",
    ["tool", "Node, ms", "against wink-nlp", "Chromium, ms", "against wink-nlp"],
    rows,
  );

  const sizes = Object.entries(JOBS)
    .slice(1)
    .map(([name, job]) => {
      const [packed, size] = ["packed", "size"].map((field) =>
        name.split(", ").reduce((sum, part) => sum + bundleBytes(part, field), 0),
      );
      const { memory } = inNode({ ...job, options: { ...job.options, worker: false } });
      return [name, ...[packed, size, memory, 1.5 * size + 16e6].map(megabytes)];
    });
  table("Bundles", ["bundle", "download", "unpacked", "wasm memory", "bound: 1.5 × unpacked + 16 MB"], sizes);

  const gzipped = (file) => `${figure(gzipSync(readFileSync(join(PACKAGE, file)), { level: 9 }).length / 1000)} KB`;
  table(
    "Code",
    ["file", "gzipped"],
    ["scopelink.wasm", "index.js", "worker.js"].map((file) => [file, gzipped(file)]),
  );
}
