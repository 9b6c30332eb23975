/** The places where a tool is timed. Each trial starts afresh. */
import { execFileSync } from "node:child_process";
import { symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { build } from "esbuild";
import { launchChromium } from "../harness/browser.js";
import { COMMAND, PACKAGE, scratchFolder, SITE } from "../harness/paths.js";
import { serve } from "../harness/server.js";

const TOOLS = new URL("tools.js", import.meta.url);
export const ENTRY = pathToFileURL(join(PACKAGE, "index.js")).href;

const withEntry = (job, entry) => ({ ...job, options: { ...job.options, entry } });

export function inNode(job) {
  const code = `import { readFileSync } from "node:fs"; import { trial } from "${TOOLS}";
    console.log(JSON.stringify(await trial(JSON.parse(readFileSync(0, "utf8")))));`;
  const input = JSON.stringify(withEntry(job, ENTRY));
  return JSON.parse(execFileSync(process.execPath, ["--input-type=module", "--eval", code], { input }));
}

/** One profile, so that a tab finds in its caches what an earlier one loaded. */
export async function withChromium(use) {
  const folder = scratchFolder();
  await build({
    entryPoints: [fileURLToPath(TOOLS)],
    outdir: folder,
    bundle: true,
    splitting: true,
    minify: true,
    format: "esm",
  });
  symlinkSync(PACKAGE, join(folder, "package"));
  symlinkSync(SITE, join(folder, "site"));
  const site = await serve(folder, { routes: { "/": "<!doctype html>" } });
  const browser = await launchChromium();
  const context = await browser.newContext();
  const inTab = async (path, work) => {
    const page = await context.newPage();
    await page.goto(site.url + path);
    return work(page).finally(() => page.close());
  };
  const inChromium = (job) =>
    inTab("", (page) =>
      page.evaluate(async (job) => (await import("/tools.js")).trial(job), withEntry(job, "/package/index.js")),
    );
  try {
    return await use({ inChromium, inTab, site });
  } finally {
    await browser.close();
    site.close();
  }
}

export function timeProcess(program, args, input) {
  const started = performance.now();
  execFileSync(program, args, { input, stdio: ["pipe", "ignore", "pipe"] });
  return performance.now() - started;
}

const inputs = scratchFolder();

/** Milliseconds that the command takes for these documents, less its start-up. */
export function inCommand(documents, args = [], threads = 1) {
  const time = (list) => {
    writeFileSync(
      join(inputs, "input.jsonl"),
      list.map((document, id) => `${JSON.stringify({ id, ...document })}\n`).join(""),
    );
    return timeProcess(COMMAND, [
      "link",
      "--jsonl",
      "--threads",
      String(threads),
      ...args,
      join(inputs, "input.jsonl"),
    ]);
  };
  return time(documents) - Math.min(time([{ text: "Oslo" }]), time([{ text: "Oslo" }]));
}
