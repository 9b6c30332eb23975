// Firefox and WebKit as the system has them, behind one small interface: { goto, evaluate, type, close }.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import puppeteer from "puppeteer-core";
import { findProgram } from "./browser.js";
import { scratchFolder } from "./paths.js";

const firefox = process.env.FIREFOX ?? findProgram("firefox-esr", "firefox");
const webKitDriver = findProgram("WebKitWebDriver");

/** `missing` is false, or the reason to skip. `evaluate(fn, ...args)` awaits `fn` in the page. */
export const ENGINES = [
  { name: "Firefox", missing: !firefox && "Firefox is not installed", launch: launchFirefox },
  {
    name: "WebKit",
    missing: !(webKitDriver && findProgram("xvfb-run")) && "WebKitWebDriver or xvfb-run is not installed",
    launch: launchWebKit,
  },
];

async function launchFirefox() {
  const browser = await puppeteer.launch({ browser: "firefox", executablePath: firefox, timeout: 120_000 });
  const [page] = await browser.pages();
  return {
    goto: (url) => page.goto(url, { timeout: 120_000 }),
    evaluate: (fn, ...args) => page.evaluate(fn, ...args),
    type: (selector, keys) => page.type(selector, keys),
    close: () => browser.close(),
  };
}

async function launchWebKit() {
  const port = await freePort();
  const home = scratchFolder();
  const driver = spawn("xvfb-run", ["--auto-servernum", webKitDriver, `--port=${port}`], {
    detached: true,
    stdio: "ignore",
    env: { ...process.env, XDG_CACHE_HOME: home, XDG_DATA_HOME: home, WEBKIT_DISABLE_COMPOSITING_MODE: "1" },
  });
  // The group holds the display, the driver and the browser.
  const interrupted = () => {
    stop();
    process.exit(1);
  };
  const stop = () => {
    process.off("SIGINT", interrupted).off("SIGTERM", interrupted);
    process.kill(-driver.pid);
  };
  process.on("SIGINT", interrupted).on("SIGTERM", interrupted);
  const post = async (path, body) => {
    const response = await fetch(`http://127.0.0.1:${port}/session${path}`, { method: "POST", body: JSON.stringify(body) });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`WebKit: ${value.error}: ${value.message}`);
    return value;
  };

  try {
    const isUp = () => fetch(`http://127.0.0.1:${port}/status`).then(({ ok }) => ok, () => false);
    for (let tries = 0; tries < 200 && !(await isUp()); tries++) await sleep(300);
    const { sessionId } = await post("", { capabilities: { alwaysMatch: { timeouts: { script: 120_000 } } } });
    return {
      goto: (url) => post(`/${sessionId}/url`, { url }),
      evaluate: (fn, ...args) => post(`/${sessionId}/execute/sync`, { script: `return (${fn})(...arguments)`, args }),
      async type(selector, text) {
        const [id] = Object.values(await post(`/${sessionId}/element`, { using: "css selector", value: selector }));
        await post(`/${sessionId}/element/${id}/value`, { text });
      },
      close: stop,
    };
  } catch (error) {
    stop();
    throw error;
  }
}

async function freePort() {
  const server = createServer();
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}
