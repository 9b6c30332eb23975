// Makes sure that there is a Chromium to test with: Debian's for root, else Playwright's own download.
import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { chromium } from "playwright-core";
import { findProgram, installedChromium } from "./browser.js";
import { ROOT } from "./paths.js";

const run = (program, ...args) => execFileSync(program, args, { stdio: "inherit" });

if (!installedChromium() && !existsSync(chromium.executablePath())) {
  if (process.getuid?.() === 0 && findProgram("apt-get")) {
    run("apt-get", "update", "-qq");
    run("apt-get", "install", "-qq", "--no-install-recommends", "chromium");
  } else {
    run(join(ROOT, "tests/node_modules/.bin/playwright-core"), "install", "chromium");
  }
}
