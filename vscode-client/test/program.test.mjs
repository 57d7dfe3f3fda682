import assert from "node:assert/strict";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import * as path from "node:path";
import process from "node:process";
import { after, beforeEach, test } from "node:test";
import { buildSync } from "esbuild";

const { outputFiles } = buildSync({ entryPoints: ["src/program.ts"], format: "esm", write: false });
const { chooseProgram } = await import(`data:text/javascript,${encodeURIComponent(outputFiles[0].text)}`);

const top = mkdtempSync(path.join(tmpdir(), "programs-"));
let home;
after(() => rmSync(top, { recursive: true }));
beforeEach(() => {
  home = mkdtempSync(path.join(top, "home-"));
  process.env.PATH = [`${home}/site/bin`, `${home}/bin`].join(path.delimiter);
});

function install(name, status = 0) {
  mkdirSync(path.dirname(`${home}/${name}`), { recursive: true });
  writeFileSync(`${home}/${name}`, `#!/bin/sh\nexit ${status}\n`, { mode: 0o755 });
}

async function chosen(changes) {
  const around = { trusted: true, folders: [`${home}/site`], path: "", python: "", bundle: home, ...changes };
  return path.relative(home, (await chooseProgram(around)).command);
}

test("a setting comes first, then the workspace's environment, PATH and the bundled copy", async () => {
  for (const name of ["bin/python3", "bin/html-nesting-ls", "site/.venv/bin/html-nesting-ls"]) {
    install(name);
    assert.equal(await chosen(), name);
  }
  install("site/tools/server");
  assert.equal(await chosen({ path: "tools/server" }), "site/tools/server");
  await assert.rejects(chosen({ path: "tools/none" }), /no program at "tools\/none".*html-nesting-ls\.path/);
});

test("an untrusted workspace gets the bundled copy, and none of its own programs", async () => {
  for (const name of ["bin/python3", "bin/html-nesting-ls", "site/.venv/bin/html-nesting-ls", "site/bin/python3"]) {
    install(name);
  }
  assert.equal(await chosen({ trusted: false, path: `${home}/bin/html-nesting-ls` }), "bin/python3");
  await assert.rejects(chosen({ trusted: false, python: "bin/python3" }), /is not Python 3.15/);
});

test("an old Python is passed over, and with no other the user is told what to do", async () => {
  install("bin/python3", 1);
  await assert.rejects(chosen(), /Python 3.15 or newer is needed.*python.org.*html-nesting-ls\.python/);
  install("bin/python3.15");
  assert.equal(await chosen(), "bin/python3.15");
});
