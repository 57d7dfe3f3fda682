// Starts the server when the first page is opened, and again whenever the choice of program may have changed.
import * as vscode from "vscode";
import { DidChangeConfigurationNotification, type LanguageClient } from "vscode-languageclient/node";
import { autoClose } from "./autoClose";
import { editorSettings, servedDocuments, startClient } from "./client";
import { fixAll } from "./fixAll";
import { NAME } from "./program";

// Undefined until a page has been opened. It gives no client if the start failed.
let running: Promise<LanguageClient | undefined> | undefined;

export function activate(context: vscode.ExtensionContext): void {
  const output = vscode.window.createOutputChannel("HTML Nesting", { log: true });
  const selector = servedDocuments(context);
  const isServed = (document: vscode.TextDocument) => vscode.languages.match(selector, document) > 0;

  function restart() {
    running = deactivate()
      .then(() => startClient(context, output))
      .catch((error: unknown) => void explain(error, output));
  }

  function startFor(document: vscode.TextDocument) {
    if (running === undefined && isServed(document)) {
      restart();
    }
  }

  context.subscriptions.push(
    output,
    vscode.workspace.onDidOpenTextDocument(startFor),
    vscode.workspace.onDidGrantWorkspaceTrust(() => {
      if (running) restart();
    }),
    vscode.workspace.onDidChangeConfiguration(async (event) => {
      if (running && ["path", "python"].some((key) => event.affectsConfiguration(`${NAME}.${key}`))) {
        restart();
      } else if (event.affectsConfiguration(NAME)) {
        await (await running)?.sendNotification(DidChangeConfigurationNotification.type, { settings: editorSettings() });
      }
    }),
    vscode.workspace.onDidChangeTextDocument(async (event) => {
      const client = isServed(event.document) && (await running);
      if (client) await autoClose(client, event);
    }),
    vscode.commands.registerCommand(`${NAME}.restart`, restart),
    vscode.commands.registerCommand(`${NAME}.showOutput`, () => {
      output.show();
    }),
    vscode.commands.registerCommand(`${NAME}.fixAll`, async () => {
      const client = await running;
      const document = vscode.window.activeTextEditor?.document;
      if (client && document) await fixAll(client, document);
    }),
  );
  vscode.workspace.textDocuments.forEach(startFor);
}

export async function deactivate(): Promise<void> {
  const client = await running;
  // A server that has crashed, or hangs, cannot be stopped politely; the client then ends it.
  await client?.dispose().catch(() => undefined);
}

async function explain(error: unknown, output: vscode.LogOutputChannel): Promise<void> {
  const reason = error instanceof Error ? error.message : String(error);
  output.error(reason);
  if (await vscode.window.showErrorMessage(`HTML Nesting cannot start. ${reason}`, "Open Settings")) {
    await vscode.commands.executeCommand("workbench.action.openSettings", NAME);
  }
}
