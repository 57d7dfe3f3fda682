-- The server starts for every kind of file that `check` takes.
local user = require('user')

local extensions = [[html htm shtml xhtml svg md markdown djhtml jinja jinja2 j2 twig njk liquid gohtml tmpl hbs
  handlebars mustache erb ejs php phtml blade.php vue svelte]]
for extension in extensions:gmatch('%S+') do
  user.open('page.' .. extension, { '<template>', '<h2>a</h3>', '</template>' })
  user.expect({ [extension] = { '2:5 mismatched-tag' } }, function()
    return { [extension] = user.problems() }
  end)
end
user.finish()
