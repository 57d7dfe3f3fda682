import * as vscode from "vscode";
import { CodeActionRequest, Command, type LanguageClient } from "vscode-languageclient/node";
import { NAME } from "./program";

export async function fixAll(client: LanguageClient, document: vscode.TextDocument): Promise<void> {
  const { version } = document;
  const start = { line: 0, character: 0 };
  const actions = await client.sendRequest(CodeActionRequest.type, {
    textDocument: client.code2ProtocolConverter.asTextDocumentIdentifier(document),
    range: { start, end: start },
    context: { diagnostics: [], only: [`source.fixAll.${NAME}`] },
  });
  const action = actions?.[0];
  if (action === undefined || Command.is(action)) {
    void vscode.window.showInformationMessage("No problem in this file has a fix that is certain.");
    return;
  }
  const edit = await client.protocol2CodeConverter.asWorkspaceEdit(action.edit);
  if (edit !== undefined && document.version === version) {
    await vscode.workspace.applyEdit(edit);
  }
}
