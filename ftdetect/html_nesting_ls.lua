-- Templates that Neovim gives no filetype. The low priority lets any other plugin decide first.

local patterns = {}
for extension, filetype in pairs({
  djhtml = 'htmldjango',
  ejs = 'ejs',
  gohtml = 'gohtmltmpl',
  handlebars = 'handlebars',
  j2 = 'jinja',
  jinja2 = 'jinja',
  njk = 'nunjucks',
}) do
  patterns['.*%.' .. extension] = { filetype, { priority = -math.huge } }
end
vim.filetype.add({ pattern = patterns })
