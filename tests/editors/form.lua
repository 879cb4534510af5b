local presses = { "Go through", "[ ] Hauliers", "Done", "Timetable", "No", "9", "Skip" }
vim.ui.select = function(items, options, choose)
  local wanted = options.prompt:find("trust this folder") and "Trust" or table.remove(presses, 1)
  choose(vim.iter(items):find(function(item)
    return vim.startswith(options.format_item(item), wanted)
  end))
end

vim.cmd.edit("index.html")
local page = vim.api.nvim_get_current_buf()
assert(vim.wait(30000, function()
  return #vim.lsp.get_clients({ bufnr = page }) > 0
end))

local client = vim.lsp.get_clients({ bufnr = page })[1]
local params = { command = "od.generate", arguments = { { brief = "A page for the ferry" } } }
local reply = assert(client:request_sync("workspace/executeCommand", params, 60000, page))
assert(reply.result and reply.result.status == "succeeded", vim.inspect(reply))
assert(#presses == 0, vim.inspect(presses))

io.stdout:write("reached the end\n")
