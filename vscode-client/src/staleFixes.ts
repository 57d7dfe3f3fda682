// VS Code ignores the version on a fix's edit. So the edit is held back until the fix is chosen, and checked then.
import * as vscode from "vscode";
import type { Middleware } from "vscode-languageclient/node";

const heldBack = new WeakMap<object, { edit: vscode.WorkspaceEdit; document: vscode.TextDocument; version: number }>();

export const withoutStaleFixes: Middleware = {
  provideCodeActions: async (document, range, context, token, next) => {
    const { version } = document;
    const actions = await next(document, range, context, token);
    for (const action of actions ?? []) {
      if (action instanceof vscode.CodeAction && action.edit !== undefined) {
        heldBack.set(action, { edit: action.edit, document, version });
        action.edit = undefined;
      }
    }
    return actions;
  },
  resolveCodeAction: (action, token, next) => {
    const held = heldBack.get(action);
    if (held === undefined) {
      return next(action, token);
    }
    if (held.document.version === held.version) {
      action.edit = held.edit;
    } else {
      void vscode.window.showWarningMessage("The text has changed since that fix was offered. Ask for it again.");
    }
    return action;
  },
};
