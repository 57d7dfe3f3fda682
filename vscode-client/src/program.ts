// Chooses the server to run.
import { execFile } from "node:child_process";
import { accessSync, constants, statSync } from "node:fs";
import * as path from "node:path";
import { promisify } from "node:util";

export const NAME = "html-nesting-ls";

const WINDOWS = process.platform === "win32";
const ENVIRONMENTS = [".venv", "venv", "env"];
const PYTHONS = ["python3", "python", "py", "python3.15"];
const VERSION_CHECK = "import sys; sys.exit(sys.version_info < (3, 15))";

export interface Program {
  command: string;
  args: string[];
}

export interface Surroundings {
  trusted: boolean;
  folders: string[];
  /** The `path` and `python` settings. VS Code leaves out an untrusted workspace's own values. */
  path: string;
  python: string;
  /** The folder of the bundled server. */
  bundle: string;
}

/** Throws an error that tells the user what to do. */
export async function chooseProgram(around: Surroundings): Promise<Program> {
  const installed = around.trusted ? installedServer(around) : undefined;
  if (installed !== undefined) {
    return { command: installed, args: ["serve"] };
  }
  // -I and -S keep the environment and the interpreter's own packages away from the bundled ones.
  return { command: await python(around), args: ["-I", "-S", around.bundle, "serve"] };
}

function installedServer(around: Surroundings): string | undefined {
  if (around.path) {
    const named = locate(around.path, around);
    if (named === undefined) {
      throw new Error(`There is no program at "${around.path}". Correct or clear the setting ${NAME}.path.`);
    }
    return named;
  }
  const scripts = around.folders.flatMap((folder) =>
    ENVIRONMENTS.map((environment) => path.join(folder, environment, WINDOWS ? "Scripts" : "bin")),
  );
  return programsIn([...scripts, ...searchPath(around)], NAME)[0];
}

async function python(around: Surroundings): Promise<string> {
  const candidates = around.python
    ? [locate(around.python, around)]
    : PYTHONS.flatMap((name) => programsIn(searchPath(around), name));
  for (const candidate of candidates) {
    if (candidate !== undefined && (await isRecent(candidate, around.bundle))) {
      return candidate;
    }
  }
  throw new Error(
    around.python
      ? `"${around.python}" is not Python 3.15 or newer. Correct or clear the setting ${NAME}.python.`
      : "Python 3.15 or newer is needed, and none was found. Install it from python.org and restart VS Code, " +
          `or name one in the setting ${NAME}.python.`,
  );
}

async function isRecent(interpreter: string, cwd: string): Promise<boolean> {
  try {
    await promisify(execFile)(interpreter, ["-I", "-S", "-c", VERSION_CHECK], { cwd, timeout: 20_000 });
    return true;
  } catch {
    return false;
  }
}

/** A setting may be a bare name, an absolute path, or a path from a trusted workspace's folder. */
function locate(setting: string, around: Surroundings): string | undefined {
  const name = path.basename(setting);
  if (name === setting) {
    return programsIn(searchPath(around), name)[0];
  }
  const bases = path.isAbsolute(setting) ? [""] : around.trusted ? around.folders : [];
  return programsIn(bases.map((base) => path.resolve(base, path.dirname(setting))), name)[0];
}

/** PATH may lead into the workspace, as it does when VS Code is started from an activated environment. */
function searchPath(around: Surroundings): string[] {
  const isDistrusted = (entry: string) => !around.trusted && around.folders.some((folder) => holds(folder, entry));
  return (process.env.PATH ?? "").split(path.delimiter).filter((entry) => path.isAbsolute(entry) && !isDistrusted(entry));
}

function holds(folder: string, entry: string): boolean {
  const relative = path.relative(folder, entry);
  return !path.isAbsolute(relative) && relative.split(path.sep)[0] !== "..";
}

function programsIn(folders: string[], name: string): string[] {
  const file = WINDOWS && !name.toLowerCase().endsWith(".exe") ? `${name}.exe` : name;
  return folders.map((folder) => path.join(folder, file)).filter(isProgram);
}

function isProgram(file: string): boolean {
  try {
    accessSync(file, constants.X_OK);
    // The Python of the Windows Store is an alias that cannot be examined.
    return WINDOWS || statSync(file).isFile();
  } catch {
    return false;
  }
}
