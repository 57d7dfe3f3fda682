-- What a user does and sees.
local user = {}

function user.expect(expected, look)
  local seen
  local arrived = vim.wait(60000, function()
    seen = look()
    return vim.deep_equal(seen, expected)
  end, 10)
  if not arrived then
    error(('expected %s, but saw %s'):format(vim.inspect(expected), vim.inspect(seen)), 2)
  end
end

function user.client()
  return vim.lsp.get_clients({ bufnr = 0, name = 'html_nesting_ls' })[1]
end

function user.open(name, lines)
  vim.fn.writefile(lines, name)
  vim.cmd.edit({ name, bang = true })
  user.expect(true, function()
    return user.client() ~= nil
  end)
end

function user.type(keys)
  vim.api.nvim_feedkeys(vim.keycode(keys), 'xt', false)
end

function user.lines()
  return vim.api.nvim_buf_get_lines(0, 0, -1, true)
end

function user.cursor()
  return vim.api.nvim_win_get_cursor(0)
end

--- Each as "line:column code", counted as the cursor is.
function user.problems()
  return vim.tbl_map(function(each)
    return ('%d:%d %s'):format(each.lnum + 1, each.col, each.code)
  end, vim.diagnostic.get(0))
end

--- Picks from the next menu.
function user.will_choose(pick)
  vim.ui.select = function(items, _, choose)
    choose(items[pick(items)])
  end
end

function user.finish()
  io.stdout:write('done')
end

return user
