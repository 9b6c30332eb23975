import { execFileSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { ROOT, scratchFolder } from "../harness/paths.js";

/** A project outside the checkout, with the packed tarball installed in it. */
export function installedProject() {
  const folder = scratchFolder();
  const npm = (cwd, ...args) => execFileSync("npm", [...args, "--silent"], { cwd, encoding: "utf8" }).trim();
  const write = (path, contents) => {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), contents);
  };
  write("package.json", '{ "name": "app", "private": true, "type": "module" }');
  npm(folder, "install", "--offline", `./${npm(join(ROOT, "web"), "pack", "--pack-destination", folder)}`);
  return { folder, write };
}
