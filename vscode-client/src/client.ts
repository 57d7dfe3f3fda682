import * as vscode from "vscode";
import { LanguageClient, type Middleware } from "vscode-languageclient/node";
import { withoutOverlap } from "./overlap";
import { chooseProgram, NAME } from "./program";
import { withoutStaleFixes } from "./staleFixes";

// With no extension for their language, these open as plain text, or as Ruby or XML.
const FILES = "**/*.{djhtml,ejs,erb,gohtml,j2,jinja,jinja2,liquid,mustache,njk,svelte,svg,tmpl,twig,vue}";
// Not `git` and its like: an old revision's problems are nobody's business.
const SCHEMES = ["file", "untitled", "vscode-vfs"];

const middleware: Middleware = {
  ...withoutOverlap,
  ...withoutStaleFixes,
  // See autoClose.
  provideOnTypeFormattingEdits: () => undefined,
  // VS Code resolves only a link that has no target, and resolving is what finds the line of `page.html#id`.
  provideDocumentLinks: async (document, token, next) => {
    const links = await next(document, token);
    for (const link of links ?? []) {
      if ("data" in link && link.data !== undefined) {
        link.target = undefined;
      }
    }
    return links;
  },
};

export function servedDocuments(context: vscode.ExtensionContext) {
  const { activationEvents } = context.extension.packageJSON as { activationEvents: string[] };
  const languages = activationEvents.flatMap((event) => /^onLanguage:(.+)/.exec(event)?.[1] ?? []);
  return SCHEMES.flatMap((scheme) => [{ scheme, pattern: FILES }, ...languages.map((language) => ({ scheme, language }))]);
}

export function editorSettings(): unknown {
  return vscode.workspace.getConfiguration().get(NAME);
}

export async function startClient(context: vscode.ExtensionContext, output: vscode.LogOutputChannel) {
  const settings = vscode.workspace.getConfiguration(NAME);
  const folders = vscode.workspace.workspaceFolders?.filter((folder) => folder.uri.scheme === "file") ?? [];
  const program = await chooseProgram({
    trusted: vscode.workspace.isTrusted,
    folders: folders.map((folder) => folder.uri.fsPath),
    path: settings.get("path", ""),
    python: settings.get("python", ""),
    bundle: context.asAbsolutePath("dist/server"),
  });
  output.info(`Starting ${[program.command, ...program.args].join(" ")}`);
  const client = new LanguageClient(
    NAME,
    output.name,
    // Not in the workspace, whose files could steer a version manager.
    { ...program, options: { cwd: context.extensionPath } },
    {
      documentSelector: servedDocuments(context),
      initializationOptions: editorSettings,
      outputChannel: output,
      middleware,
    },
  );
  await client.start();
  return client;
}
