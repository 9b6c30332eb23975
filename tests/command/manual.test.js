import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { test } from "node:test";
import { FOLDER, scopelink } from "../harness/command.js";
import { COMMAND, ROOT } from "../harness/paths.js";

const manual = readFileSync(join(ROOT, "docs/command.md"), "utf8");
const env = { ...process.env, PATH: dirname(COMMAND) + delimiter + process.env.PATH };

/** The manual may wrap lines and pad columns, and "…" stands for anything. */
function pattern(shown) {
  const escape = (part) => part.replace(/\s/g, "").replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
  return new RegExp(`^${shown.split("…").map(escape).join(".*?")}$`);
}

test("each example in the manual prints what the manual shows", async (t) => {
  const examples = [...manual.matchAll(/```sh\n([^`]+)```\n\n```\w+\n([^`]+)```/g)];
  assert.equal(examples.length, manual.split("```sh").length - 1);
  for (const [, script, shown] of examples) {
    await t.test(script.match(/scopelink .*/)[0], () => {
      const printed = execFileSync("sh", ["-ec", script], { cwd: FOLDER, env, encoding: "utf8" });
      assert.match(printed.replace(/\s/g, ""), pattern(shown));
    });
  }
});

test("the manual names every option in the help", () => {
  const help = ["link", "inspect"].map((command) => scopelink([command, "-h"]).stdout).join("");
  const missing = help.match(/--[a-z]+/g).filter((option) => option !== "--help" && !manual.includes(`\`${option}`));
  assert.deepEqual(missing, []);
});
