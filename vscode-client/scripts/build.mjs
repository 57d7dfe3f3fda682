// Fills dist/ with the extension and with a pure-Python copy of the server.
import { execFileSync } from "node:child_process";
import { rmSync } from "node:fs";
import process from "node:process";
import { buildSync } from "esbuild";

rmSync("dist", { recursive: true, force: true });
buildSync({
  entryPoints: ["src/extension.ts"],
  outfile: "dist/extension.js",
  bundle: true,
  minify: true,
  platform: "node",
  // The extension runs on the Node.js inside VS Code, and the oldest VS Code that it supports has this one.
  target: "node20",
  external: ["vscode"],
});
const python = process.platform === "win32" ? "py" : "python3";
execFileSync(python, ["scripts/bundle_server.py", "dist/server"], { stdio: "inherit" });
