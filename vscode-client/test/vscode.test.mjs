import assert from "node:assert/strict";
import { chmodSync, readFileSync } from "node:fs";
import { after, before, test } from "node:test";
import { eventually, Workbench } from "./workbench.mjs";

const PAGE = `<div class="page">
  <div class="card">
    <a href="about.html#team">About us</a>
  </div>
  <p>Goodbye.</p>
</div>
`;
const TEMPLATE = `{% if wide %}<div class="wide">{% else %}<div>{% endif %}
  <div class="card">
    <a href="about.html#team">{{ title }}</a>
  </div>
  <p>Goodbye.</p>
</div>
`;
const FILES = {
  "page.html": PAGE,
  "template.njk": TEMPLATE,
  "about.html": '<h1>About</h1>\n<p>Us.</p>\n<h2 id="team">Team</h2>\n',
  "typed.html": "",
  "typed.twig": "",
  "branches.html": "{% if a %}<div id=a>{% else %}<div>{% endif %}\n</div>",
  "outline.html": '<main id="top"></main>\n',
  "mistakes.html": "<span>a</sapn>\n<h2>b</h2></img>\n",
  "list.html": "<ul>\n  <li>a\n</ul>\n",
  "saved.html": "<span>a</sapn>",
  "stale.html": "<span>a</sapn>",
  "old.html": "",
  "linking.html": '<a href="old.html"></a>',
};

const code = new Workbench();
before(() => code.start(FILES, { "editor.codeActionsOnSave": { "source.fixAll.html-nesting-ls": "explicit" } }));
after(() => code.stop());

const errors = () => code.linesWith(".squiggly-error");

for (const name of ["page.html", "template.njk"]) {
  test(`a mistake in ${name} is marked and fixed, and a link is followed`, async () => {
    await code.open(name);
    await code.goTo(4, 1);
    await code.press("Shift+ArrowDown", "Delete");
    await eventually([2], errors);

    await code.goTo(2, 5);
    const fixes = await code.quickFixes();
    assert.match(await fixes.first().textContent(), /<\/div>/);
    await code.press("Enter");
    await eventually(FILES[name], () => code.text());
    await eventually([], errors);

    // Links are renewed a second after the last edit, and nothing shows when.
    await eventually("about.html", async () => {
      await code.open(name);
      await code.goTo(3, 17);
      await code.command("Open Link");
      const atTheFragment = code.page.locator(".statusbar").getByText("Ln 3, Col 1", { exact: true });
      return atTheFragment.waitFor({ timeout: 8000 }).then(() => code.activeTab(), String);
    });
    await code.press("Control+Home");
  });
}

for (const name of ["typed.html", "typed.twig"]) {
  test(`typing a start tag in ${name} gives one end tag, after the cursor`, async () => {
    await code.open(name);
    await code.page.keyboard.type("<div");
    await eventually([1], errors);
    await code.page.keyboard.type(">");
    await eventually("<div></div>", () => code.text());
    await code.page.keyboard.type("1");
    await eventually([], errors);
    assert.equal(await code.text(), "<div>1</div>");
  });
}

test("in a template that VS Code takes for HTML, rename changes every branch", async () => {
  await code.open("branches.html");
  await code.goTo(2, 4);
  await code.press("F2");
  await code.page.locator(".rename-box input").fill("nav");
  await code.press("Enter");
  await eventually(FILES["branches.html"].replaceAll("div", "nav"), () => code.text());
});

test("the outline shows each element once", async () => {
  for (const [name, first] of [["outline.html", "main#top"], ["template.njk", "div.card"]]) {
    await code.open(name);
    await code.press("Control+Shift+O");
    await eventually(1, () => code.page.locator(".quick-input-list .label-name", { hasText: first }).count());
    await code.press("Escape");
  }
});

test("the commands restart the server and fix all", async () => {
  await code.open("mistakes.html");
  await eventually([1, 2], errors);
  await code.command("HTML Nesting: Restart Server");
  await code.command("HTML Nesting: Fix All Certain Problems");
  await eventually("<span>a</span>\n<h2>b</h2>\n", () => code.text());
});

test("a fix is refused if the text changes while its menu is open", async () => {
  await code.open("stale.html");
  await eventually([1], errors);
  await code.press("End");
  await code.quickFixes();
  code.write("stale.html", "<p>Written by another program.</p>");
  await eventually("<p>Written by another program.</p>", () => code.text());
  await code.press("Enter");
  await code.page.locator(".notification-toast", { hasText: "The text has changed" }).waitFor();
  assert.equal(await code.text(), "<p>Written by another program.</p>");
});

test("saving fixes what is certain", async () => {
  await code.open("saved.html");
  await eventually([1], errors);
  await code.press("End", "Space", "Control+S");
  await eventually("<span>a</span> ", () => readFileSync(`${code.folder}/saved.html`, "utf8"));
});

test("renaming a file mends the links to it", async () => {
  await code.inExplorer("old.html").click();
  await code.press("F2");
  await code.page.locator(".explorer-folders-view input").fill("new.html");
  await code.press("Enter");
  await code.page.getByRole("button", { name: "OK" }).click();
  await code.inExplorer("new.html").waitFor();
  await code.open("linking.html");
  await eventually('<a href="new.html"></a>', () => code.text());
});

test("a changed setting takes effect, and a wrong Python is explained", async () => {
  await code.open("list.html");
  code.write(".vscode/settings.json", '{"html-nesting-ls.strict": true}');
  await eventually([2], () => code.linesWith(".squiggly-warning"));

  code.write("old-python", "#!/bin/sh\nexit 1\n");
  chmodSync(`${code.folder}/old-python`, 0o755);
  code.write(".vscode/settings.json", '{"html-nesting-ls.python": "./old-python"}');
  await code.page.locator(".notification-toast", { hasText: "is not Python 3.15 or newer" }).waitFor();
});
