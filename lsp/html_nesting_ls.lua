-- With this repository on 'runtimepath': vim.lsp.enable('html_nesting_ls')

local PROGRAM = 'html-nesting-ls'

--- The program on PATH, or else the one in this repository's own .venv.
local function program()
  local repository = vim.fs.dirname(vim.fs.dirname(vim.fs.abspath(debug.getinfo(1, 'S').source:sub(2))))
  local own = vim.fs.joinpath(repository, '.venv', vim.fn.has('win32') == 1 and 'Scripts' or 'bin', PROGRAM)
  return vim.fn.executable(PROGRAM) == 0 and vim.fn.executable(own) == 1 and vim.fn.exepath(own) or PROGRAM
end

---@type vim.lsp.Config
return {
  cmd = { program(), 'serve' },
  filetypes = {
    'blade',
    'ejs',
    'eruby',
    'glimmer',
    'gohtmltmpl',
    'gotmpl',
    'handlebars',
    'html',
    'htmlangular',
    'htmldjango',
    'htmljinja',
    'jinja',
    'liquid',
    'markdown',
    'mustache',
    'nunjucks',
    'php',
    'svelte',
    'svg',
    'template',
    'twig',
    'vue',
    'xhtml',
  },
  root_markers = { 'html-nesting.toml', '.git', 'pyproject.toml' },
}
