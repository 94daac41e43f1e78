// Generates a page with the tool, and opens it in Chromium. `.ci/page` sets the environment.

import { execFileSync } from "node:child_process";
import { mkdtempSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";

const { TOOL, CHROMIUM, MODULES, SCRATCH } = process.env;
export const require = createRequire(join(MODULES, "any.js"));

export const PHONE = { width: 320, height: 640 };
export const DESKTOP = { width: 1200, height: 900 };

export function launch() {
  const args = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"];
  return require("playwright-core").chromium.launch({ executablePath: CHROMIUM, args });
}

/** Runs `gen` on a config whose page is `odds.html`. */
export function generate(config) {
  const cwd = mkdtempSync(join(SCRATCH, "page-"));
  const run = (...args) => execFileSync(TOOL, args, { cwd, encoding: "utf8", stdio: "pipe" });
  writeFileSync(join(cwd, "tables.toml"), config);
  run("gen");
  return { file: join(cwd, "odds.html"), show: (name) => JSON.parse(run("show", name, "--format", "json")) };
}
