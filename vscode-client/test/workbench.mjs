// Real VS Code (code-server) with the built extension installed, driven in Chromium on loopback.
//
// CODE_SERVER_PREFIX is the conda environment that holds code-server; CHROMIUM is the browser.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import * as fs from "node:fs";
import { tmpdir } from "node:os";
import * as path from "node:path";
import process from "node:process";
import { createInterface } from "node:readline";
import { setTimeout } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";
import { chromium } from "playwright-core";

const PATIENCE = 90_000;
const VSIX = path.join(import.meta.dirname, "..", "html-nesting-ls.vsix");
const SETTINGS = {
  "chat.disableAIFeatures": true,
  "editor.minimap.enabled": false,
  "editor.stickyScroll.enabled": false,
  "files.autoSave": "off",
  "git.enabled": false,
  "workbench.secondarySideBar.defaultVisibility": "hidden",
  "workbench.startupEditor": "none",
};

/** Looks until it sees what is expected. */
export async function eventually(expected, look) {
  const deadline = Date.now() + PATIENCE;
  let seen;
  while (!isDeepStrictEqual((seen = await look()), expected)) {
    if (Date.now() > deadline) {
      throw new Error(`expected ${JSON.stringify(expected)}, but saw ${JSON.stringify(seen)}`);
    }
    await setTimeout(100);
  }
}

export class Workbench {
  async start(files, settings = {}, view = { viewport: { width: 1200, height: 700 } }) {
    this.home = fs.mkdtempSync(path.join(tmpdir(), "workbench-"));
    this.folder = path.join(this.home, "site");
    for (const [name, text] of Object.entries(files)) {
      this.write(name, text);
    }
    this.write("../data/User/settings.json", JSON.stringify({ ...SETTINGS, ...settings }));
    const address = await this.#serve();
    this.browser = await chromium.launch({ executablePath: process.env.CHROMIUM });
    this.page = await this.browser.newPage(view);
    this.page.setDefaultTimeout(PATIENCE);
    await this.page.route((url) => url.hostname !== "127.0.0.1", (route) => route.abort());
    await this.page.goto(`${address}?folder=${this.folder}`);
    return this;
  }

  async #serve() {
    const node = path.join(process.env.CODE_SERVER_PREFIX, "bin/node");
    const entry = path.join(process.env.CODE_SERVER_PREFIX, "share/code-server/out/node/entry.js");
    const words = [entry, "--user-data-dir", `${this.home}/data`, "--extensions-dir", `${this.home}/extensions`];
    // The user has a Python, and no html-nesting-ls.
    const python = execFileSync("python3", ["-c", "import sys; print(sys._base_executable)"], { encoding: "utf8" });
    fs.mkdirSync(`${this.home}/bin`);
    fs.symlinkSync(python.trim(), `${this.home}/bin/python3`);
    const env = { HOME: this.home, PATH: `${this.home}/bin`, EXTENSIONS_GALLERY: "{}" };
    execFileSync(node, [...words, "--install-extension", VSIX], { env });
    const off = ["telemetry", "update-check", "workspace-trust", "proxy"].map((name) => `--disable-${name}`);
    this.server = spawn(node, [...words, "--bind-addr", "127.0.0.1:0", "--auth", "none", ...off], {
      env,
      detached: true,
      stdio: ["ignore", "pipe", "ignore"],
    });
    for await (const line of createInterface(this.server.stdout)) {
      const address = /listening on (http:\S+)/.exec(line)?.[1];
      if (address) {
        this.server.stdout.resume();
        return address;
      }
    }
    throw new Error("code-server ended before it listened");
  }

  async stop() {
    await this.browser?.close();
    if (this.server?.exitCode === null) {
      process.kill(-this.server.pid, "SIGKILL");
      await once(this.server, "exit");
    }
    fs.rmSync(this.home, { recursive: true, force: true, maxRetries: 10 });
  }

  write(name, text) {
    fs.mkdirSync(path.dirname(path.join(this.folder, name)), { recursive: true });
    fs.writeFileSync(path.join(this.folder, name), text);
  }

  inExplorer(name) {
    return this.page.locator(".explorer-folders-view .label-name").getByText(name, { exact: true });
  }

  async open(name) {
    await this.inExplorer(name).dblclick();
    await eventually(name, () => this.activeTab());
    await this.page.locator(`.monaco-editor.focused[data-uri$="/${name}"] .view-line`).first().waitFor();
  }

  async activeTab() {
    return (await this.page.locator(".tab.active .label-name").allTextContents())[0];
  }

  async press(...keys) {
    for (const key of keys) {
      await this.page.keyboard.press(key);
    }
  }

  /** Both count from 1. */
  async goTo(line, column) {
    await this.press("Control+Home", ...Array(line - 1).fill("ArrowDown"), ...Array(column - 1).fill("ArrowRight"));
  }

  async command(title) {
    await this.press("F1");
    await this.page.locator(".quick-input-box input").fill(`>${title}`);
    await this.page.locator(".quick-input-list .monaco-list-row", { hasText: title }).first().click();
  }

  async text() {
    const lines = await this.page
      .locator(".editor-instance .view-line")
      .evaluateAll((all) => all.sort((a, b) => a.offsetTop - b.offsetTop).map((line) => line.textContent));
    return lines.join("\n").replaceAll("\u00a0", " ");
  }

  /** The lines on which something is drawn, such as `.squiggly-error`. */
  linesWith(selector) {
    return this.page
      .locator(`.editor-instance .view-overlays ${selector}`)
      .evaluateAll((all) => all.map(({ parentElement: line }) => Math.round(line.offsetTop / line.offsetHeight) + 1));
  }

  /** Opens the menu of the problem at the cursor, and gives its entries. */
  async quickFixes() {
    const entries = this.page.locator(".action-widget .monaco-list-row.action");
    await eventually(true, async () => {
      await this.press("Control+.");
      return entries.first().waitFor({ timeout: 15_000 }).then(() => true, String);
    });
    return entries;
  }
}
