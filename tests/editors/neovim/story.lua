-- Delete a </div>, see it reported, apply the quick-fix, follow a link.
local user = require('user')

local page = {
  '<!doctype html>',
  '<title>Café</title>',
  '<div class="page">',
  '  <div class="card">',
  '    <p>😀 <a href="about.html#team">About us</a></p>',
  '  </div>',
  '  <p>Goodbye.</p>',
  '</div>',
}
vim.fn.writefile({ '<h1>About</h1>', '<h2 id="team">Team</h2>' }, 'about.html')
user.open('index.html', page)

user.type('6Gdd')
user.expect({ '4:2 unclosed-tag' }, user.problems)

user.will_choose(function()
  return 1
end)
user.type('gg]dgra')
user.expect(page, user.lines)
user.expect({}, user.problems)

local opened
vim.ui.open = function(target)
  opened = target
end
user.type('5Gfblgx')
user.expect(vim.fs.abspath('about.html'), function()
  return opened
end)

vim.o.hidden = true
user.type('<C-]>')
user.expect({ 'about.html', 2 }, function()
  return { vim.fn.expand('%:t'), vim.fn.line('.') }
end)
user.finish()
