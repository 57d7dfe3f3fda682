-- Each feature that Neovim supports, in a template whose branches share one closer.
local user = require('user')

local function template(name)
  return {
    '{% extends "base.html" %}',
    '{% if wide %}',
    ('<%s id="wide">'):format(name),
    '{% else %}',
    ('<%s id="slim">'):format(name),
    '{% endif %}',
    '  <p>😀 <b>bold</b></p>',
    ('</%s>'):format(name),
  }
end

local function marked_lines(namespace)
  local id = vim.api.nvim_get_namespaces()[namespace]
  return vim.tbl_map(function(mark)
    return mark[2] + 1
  end, id and vim.api.nvim_buf_get_extmarks(0, id, 0, -1, {}) or {})
end

user.open('template.html', template('div'))
assert(vim.bo.filetype == 'htmldjango')

-- Highlights, and going to the other end.
user.type('8Gfd')
vim.lsp.buf.document_highlight()
user.expect({ 3, 5, 8 }, function()
  return marked_lines('nvim.lsp.references')
end)
user.type('7Gfb<C-]>')
user.expect({ 7, #'  <p>😀 <b>bold</' }, user.cursor)

-- Rename.
user.type('8Gfd')
vim.lsp.buf.rename('nav')
user.expect(template('nav'), user.lines)

-- Linked editing.
vim.lsp.linked_editing_range.enable(true, { client_id = user.client().id })
user.type('8G0fa')
vim.api.nvim_exec_autocmds('CursorMoved', { buffer = 0 })
user.expect({ 3, 5, 8 }, function()
  return marked_lines('nvim.lsp.linked_editing_range:' .. user.client().id)
end)
user.type('rx')
vim.api.nvim_exec_autocmds('TextChanged', { buffer = 0 })
user.expect(template('nxv'), user.lines)
vim.lsp.linked_editing_range.enable(false, { client_id = user.client().id })

-- Selection ranges.
user.type('7G0fo')
vim.lsp.buf.selection_range(2, 60000)
user.type('y')
user.expect('<b>bold</b>', function()
  return vim.fn.getreg('"')
end)

local long = { '<main id="top" class="wide">', '  <ul>' }
for _ = 1, 20 do
  table.insert(long, '    <li>item')
end
user.open('long.html', vim.list_extend(long, { '  </ul>', '</main>' }))

-- Inlay hints.
vim.lsp.inlay_hint.enable(true, { bufnr = 0 })
user.expect({ 'from line 2', 'main#top.wide' }, function()
  return vim.tbl_map(function(hint)
    return hint.inlay_hint.label
  end, vim.lsp.inlay_hint.get({ bufnr = 0 }))
end)

-- Folding.
vim.wo[0][0].foldexpr = 'v:lua.vim.lsp.foldexpr()'
vim.wo[0][0].foldmethod = 'expr'
user.expect({ 1, 2, 2, 1, 0 }, function()
  return vim.tbl_map(vim.fn.foldlevel, { 1, 2, 22, 23, 24 })
end)

-- The outline.
user.type('gO')
user.expect({ '[Field] main#top.wide', '[Field] ul', '[Field] li' }, function()
  return vim.tbl_map(function(item)
    return item.text
  end, vim.list_slice(vim.fn.getloclist(0), 1, 3))
end)
vim.cmd.lclose()

-- A changed settings file.
vim.fn.writefile({ 'strict = true' }, 'html-nesting.toml')
user.expect(20, function()
  return #user.problems()
end)
vim.fn.delete('html-nesting.toml')
user.expect({}, user.problems)

--- Types `keys`, stays in Insert mode until the line reads `line`, and types `after`.
local function insert(keys, line, after)
  _G.pause = function()
    user.expect(line, vim.api.nvim_get_current_line)
  end
  user.type(keys .. '<Cmd>lua pause()<CR>' .. after .. '<Esc>')
end

-- Completion of `</`.
user.open('typed.html', { '<section><b>a</b>' })
insert('A</<C-x><C-o>', '<section><b>a</b></section>', '')
user.expect({ '<section><b>a</b></section>' }, user.lines)

-- The closer written on `>`.
vim.lsp.on_type_formatting.enable(true, { client_id = user.client().id })
insert('o<lt>div>', '<div></div>', 'inside')
user.expect({ '<section><b>a</b></section>', '<div>inside</div>' }, user.lines)
vim.lsp.on_type_formatting.enable(false, { client_id = user.client().id })

-- Fix all, and "ignore this", after a CR that Neovim takes for no line break.
user.open('broken.html', { '<p>a\rb</p>', '<span>a</sapn>', '<h2>b</h2></img>' })
user.expect({ '2:7 mismatched-tag', '3:10 void-end-tag' }, user.problems)
vim.lsp.buf.code_action({ context = { only = { 'source.fixAll' }, diagnostics = {} }, apply = true })
user.expect({ '<p>a\rb</p>', '<span>a</span>', '<h2>b</h2>' }, user.lines)
user.type('Go</div><Esc>')
user.expect({ '4:0 stray-end-tag' }, user.problems)
user.will_choose(function(items)
  return #items
end)
user.type('gra')
user.expect({}, user.problems)
assert(table.concat(user.lines()):find('html-nesting: ignore', 1, true))
user.finish()
