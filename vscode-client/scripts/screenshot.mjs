// Takes docs/quick-fix.png. It needs what the tests need.
import { eventually, Workbench } from "../test/workbench.mjs";

const PAGE = `<div class="page">
  <div class="card">
    <h2>Hours</h2>
    <p>9 to 5</p>

  <div class="card">
    <h2>Address</h2>
    <p>1 High Street</p>
  </div>
</div>
`;
const SETTINGS = { "editor.fontSize": 15, "breadcrumbs.enabled": false, "workbench.colorTheme": "Default Light Modern" };

const code = new Workbench();
try {
  await code.start({ "index.html": PAGE }, SETTINGS, { viewport: { width: 900, height: 520 }, deviceScaleFactor: 1.5 });
  await code.open("index.html");
  await eventually([2], () => code.linesWith(".squiggly-error"));
  await code.press("Control+B");
  await code.command("View: Toggle Problems");
  await code.page.locator(".markers-panel .marker-message").first().click();
  await code.page.locator(".editor-instance .view-line").nth(1).click();
  await code.goTo(2, 21);
  await code.quickFixes();
  await code.page.locator(".notification-toast").first().waitFor({ state: "hidden" });
  await code.page.screenshot({ path: "../docs/quick-fix.png" });
} finally {
  await code.stop();
}
