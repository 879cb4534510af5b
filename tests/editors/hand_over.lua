local function await(condition, describe)
  assert(vim.wait(30000, condition, 10), vim.inspect(describe()))
end

vim.cmd.edit("shop/a.html")
local page = vim.api.nvim_get_current_buf()
local function findings()
  return vim.diagnostic.get(page)
end
local function lines()
  return vim.api.nvim_buf_get_lines(page, 0, -1, true)
end
await(function()
  return #findings() == 1
end, findings)

local wanted, chosen
vim.ui.select = function(items, options, choose)
  if options.kind ~= "codeaction" then
    return choose(items[1]) -- whether to trust the folder
  end
  local item = vim.iter(items):find(function(each)
    return each.action.title == wanted
  end)
  chosen = assert(item, vim.inspect(items)).action.command.arguments[1]
  choose(item)
end
local shown = {}
vim.api.nvim_create_autocmd("LspProgress", {
  callback = function(event)
    table.insert(shown, event.data.params.value)
  end,
})

local function hand_over(title, line, text)
  wanted, shown = title, {}
  vim.lsp.buf.code_action()
  await(function()
    return lines()[line] == text and shown[#shown].kind == "end"
  end, function()
    return { lines(), shown }
  end)
  assert(shown[1].percentage == 0, vim.inspect(shown))
end

vim.api.nvim_win_set_cursor(0, { 2, 0 })
hand_over("Fix with claude", 2, "<h2>Fares</h2>")
assert(chosen.range == "2:2", chosen.range)
await(function()
  return #findings() == 0
end, findings)

vim.cmd.normal({ "2GVj", bang = true })
hand_over("Refine this section with claude", 3, "<p>Every hour</p>")
assert(chosen.range == "2:3", chosen.range)

local function transcript()
  return table.concat(vim.fn.getbufline("od://transcript", 1, "$"), "\n")
end
await(function()
  return transcript():find("^› Refine this section.*✓ Write shop/a.html.*Done") ~= nil
end, transcript)
assert(vim.api.nvim_get_current_buf() == page)

io.stdout:write("reached the end\n")
