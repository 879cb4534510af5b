if vim.g.loaded_od or vim.fn.has("nvim-0.11") == 0 then
  return
end
vim.g.loaded_od = true

-- An :Od of the user's own stays theirs.
local name = vim.fn.exists(":Od") == 2 and "OdLsp" or "Od"

vim.api.nvim_create_user_command(name, function(call)
  local lines = call.range > 0 and { call.line1, call.line2 } or nil
  require("od").command(call.args, lines)
end, {
  desc = "Design with od-lsp",
  nargs = "*",
  range = true,
  complete = function(lead, line, column)
    return require("od.completion").complete(lead, line:sub(1, column))
  end,
})
