// Writes the end tag on `>`. Formatting on type is off by default, and would leave the cursor after the end tag.
import * as vscode from "vscode";
import { DocumentOnTypeFormattingRequest, type LanguageClient } from "vscode-languageclient/node";
import { othersWriteEndTags } from "./overlap";
import { NAME } from "./program";

export async function autoClose(client: LanguageClient, event: vscode.TextDocumentChangeEvent): Promise<void> {
  const { document, contentChanges } = event;
  const [change] = contentChanges;
  const editor = vscode.window.activeTextEditor;
  if (change?.text !== ">" || contentChanges.length > 1 || event.reason !== undefined || editor?.document !== document) {
    return;
  }
  if (othersWriteEndTags(document) || !vscode.workspace.getConfiguration(NAME, document).get<boolean>("autoClose")) {
    return;
  }
  const { version } = document;
  const position = change.range.start.translate(0, 1);
  // The client hears of this change after we do, and must pass it on first.
  await new Promise((resolve) => setTimeout(resolve));
  const edits = await client.sendRequest(DocumentOnTypeFormattingRequest.type, {
    ...client.code2ProtocolConverter.asTextDocumentPositionParams(document, position),
    ch: ">",
    options: { tabSize: 4, insertSpaces: true },
  });
  if (edits?.[0] !== undefined && document.version === version) {
    await editor.insertSnippet(new vscode.SnippetString().appendTabstop(0).appendText(edits[0].newText), position);
  }
}
