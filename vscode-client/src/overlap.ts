// Keeps back what the user would otherwise get twice.
//
// VS Code asks only one provider for highlights, linked editing and rename, and merges folds, selections and links.
// Outlines, completions and closers would stand side by side.
import * as vscode from "vscode";
import type { Middleware } from "vscode-languageclient/node";

interface Manifest {
  contributes?: { htmlLanguageParticipants?: { languageId: string; autoInsert?: boolean }[] };
}

// Their own extensions write end tags.
const FRAMEWORKS = ["svelte", "vue"];
// Tags are not what gives these files their structure.
const NOT_MAINLY_MARKUP = [...FRAMEWORKS, "markdown", "php"];

/** How VS Code's own HTML support serves this document, if it does. */
function builtIn(document: vscode.TextDocument): { autoInsert?: boolean } | undefined {
  if (vscode.extensions.getExtension("vscode.html-language-features") === undefined) {
    return undefined;
  }
  const participants = vscode.extensions.all.flatMap(
    (extension) => (extension.packageJSON as Manifest).contributes?.htmlLanguageParticipants ?? [],
  );
  return document.languageId === "html" ? {} : participants.find((each) => each.languageId === document.languageId);
}

export function othersWriteEndTags(document: vscode.TextDocument): boolean {
  const served = builtIn(document);
  const isOn = vscode.workspace.getConfiguration("html", document).get("autoClosingTags", true);
  return FRAMEWORKS.includes(document.languageId) || (served !== undefined && served.autoInsert !== false && isOn);
}

export const withoutOverlap: Middleware = {
  provideDocumentSymbols: (document, token, next) =>
    builtIn(document) || NOT_MAINLY_MARKUP.includes(document.languageId) ? undefined : next(document, token),
  provideFoldingRanges: (document, context, token, next) =>
    NOT_MAINLY_MARKUP.includes(document.languageId) ? undefined : next(document, context, token),
  provideCompletionItem: (document, position, context, token, next) =>
    builtIn(document) || FRAMEWORKS.includes(document.languageId) ? undefined : next(document, position, context, token),
};
