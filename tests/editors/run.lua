local function call(command, arguments)
  local client = vim.lsp.get_clients({ name = "od_lsp" })[1]
  local params = { command = command, arguments = { arguments } }
  -- Given 0, Neovim 0.11 would not send the buffer's latest edit first.
  local buffer = vim.api.nvim_get_current_buf()
  local reply = assert(client:request_sync("workspace/executeCommand", params, 60000, buffer))
  assert(not reply.err, vim.inspect(reply.err))
  return reply.result
end

local questions = {}
vim.ui.select = function(items, options, choose)
  table.insert(questions, options.prompt)
  choose(items[1])
end

vim.cmd.edit("index.html")
local page = vim.api.nvim_get_current_buf()
assert(vim.wait(30000, function()
  return #vim.lsp.get_clients({ bufnr = page }) > 0
end))
vim.api.nvim_buf_set_lines(page, 0, -1, true, { "<p>Typed" })

local done = call("od.generate", { brief = "Add the fares" })
assert(done.status == "succeeded", vim.inspect(done))
assert(questions[1]:find("trust this folder"), questions[1])
assert(questions[2]:find("unsaved changes in index.html"), questions[2])
assert(not vim.bo[page].modified)
assert(vim.fn.readfile("index.html")[2] == "<p>Fares")

local function expect_text(lines)
  local function shown()
    return vim.api.nvim_buf_get_lines(page, 0, -1, true)
  end
  vim.wait(30000, function()
    return vim.deep_equal(shown(), lines)
  end)
  assert(vim.deep_equal(shown(), lines), vim.inspect(shown()))
end
expect_text({ "<p>Typed", "<p>Fares" })

call("od.undoRun", { run = done.run })
assert(#questions == 2, questions[3])
expect_text({ "<p>Typed" })

-- With no second save, the agent writes the file of a modified buffer.
vim.api.nvim_buf_set_lines(page, 0, -1, true, { "<p>Unsaved" })
vim.ui.select = function(items, _, choose)
  choose(items[2])
end
done = call("od.generate", { brief = "Add the fares" })
local function transcript()
  return table.concat(vim.fn.getbufline("od://transcript", 1, "$"), "\n")
end
assert(
  vim.wait(30000, function()
    return transcript():find("unsaved changes in index.html will write over.*Done") ~= nil
  end),
  transcript()
)
call("od.undoRun", { run = done.run, yes = true })
expect_text({ "<p>Unsaved" })

io.stdout:write("reached the end\n")
