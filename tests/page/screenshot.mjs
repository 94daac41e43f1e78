// Takes a picture of a page. `.ci/page` has the usage.

import { pathToFileURL } from "node:url";
import { parseArgs } from "node:util";
import { DESKTOP, launch } from "./browser.mjs";

const [flag, text] = [{ type: "boolean" }, { type: "string" }];
const options = { dark: flag, phone: flag, full: flag, search: text, height: text };
const { values, positionals } = parseArgs({ options, allowPositionals: true });
const size = values.phone ? { width: 390, height: 844 } : DESKTOP;

const browser = await launch();
const page = await browser.newPage({
  viewport: { ...size, height: Number(values.height ?? size.height) },
  deviceScaleFactor: values.full ? 1 : 2,
  colorScheme: values.dark ? "dark" : "light",
});
await page.goto(pathToFileURL(positionals[0]).href);
if (values.search) await page.getByRole("searchbox").fill(values.search);
await page.screenshot({ path: positionals[1], fullPage: values.full });
await browser.close();
