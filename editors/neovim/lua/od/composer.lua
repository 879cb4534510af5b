-- A buffer for a long brief. Its text is kept until an agent has it.
local task = require("od.task")
local windows = require("od.windows")

local M = {}

local HEIGHT = 8
local buffer = -1

local function content()
  return vim.trim(table.concat(vim.api.nvim_buf_get_lines(buffer, 0, -1, true), "\n"))
end

---@param brief string One that has been delivered.
function M.clear(brief)
  if vim.api.nvim_buf_is_loaded(buffer) and content() == brief then
    vim.api.nvim_buf_set_lines(buffer, 0, -1, true, {})
  end
end

---@param folder string
---@param title fun(): string
---@param send async fun(brief: string)
---@param can_choose boolean
function M.open(folder, title, send, can_choose)
  if not vim.api.nvim_buf_is_loaded(buffer) then
    buffer = windows.scratch(folder, "markdown")
    windows.name(buffer, "brief")
  end
  vim.b[buffer].od_folder = folder
  local window = vim.fn.bufwinid(buffer)
  if window == -1 then
    window = vim.api.nvim_open_win(buffer, true, { split = "below", win = -1, height = HEIGHT })
  end
  vim.api.nvim_set_current_win(window)
  local function label()
    local hints = { { "<CR>", "send" }, { "q", "close" } }
    if vim.fn.mode() == "i" then
      hints = { { "<C-s>", "send" }, { "<Esc>", "other keys" } }
    elseif can_choose then
      table.insert(hints, 2, { "go", "options" })
    end
    for _, each in ipairs(vim.fn.win_findbuf(buffer)) do
      windows.set(each, { winbar = windows.bar(title(), unpack(hints)) })
    end
  end
  label()
  windows.set(window, {
    wrap = true,
    linebreak = true,
    number = false,
    relativenumber = false,
    signcolumn = "no",
    foldcolumn = "1",
    winfixbuf = true,
    winfixheight = true,
  })

  local function submit()
    local brief = content()
    if brief == "" then
      return require("od.say").briefly("Write the brief first.", vim.log.levels.WARN)
    end
    vim.cmd.stopinsert()
    windows.close()
    task.run(send, brief)
  end
  windows.map(buffer, "<CR>", "Send the brief", submit)
  windows.map(buffer, "<C-s>", "Send the brief", submit, { "n", "i" })
  windows.map(buffer, "q", "Close, and keep the text", windows.close)
  windows.map(buffer, "go", "Choose the agent, design system or template", function()
    task.run(function()
      if can_choose then
        require("od.choices").choose(folder)
        label()
      end
    end)
  end)
  local group = vim.api.nvim_create_augroup("od.composer", {})
  vim.api.nvim_create_autocmd("ModeChanged", { group = group, buffer = buffer, callback = label })
  if content() == "" then
    vim.cmd.startinsert()
  end
end

return M
