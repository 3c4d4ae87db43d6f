import { execFileSync } from "node:child_process";
import { chromium } from "playwright-core";

/** Opens a page on loopback, and gives what its script left in `globalThis.report`. */
export async function openInChromium(url: string): Promise<unknown> {
  const executablePath =
    process.env.SEEDPATH_CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
  const browser = await chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
  try {
    const page = await browser.newPage();
    await page.goto(url);
    return await page.evaluate(() => Reflect.get(globalThis, "report"));
  } finally {
    await browser.close();
  }
}
