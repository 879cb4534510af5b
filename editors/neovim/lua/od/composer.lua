-- A buffer for a long brief. Each project's text is kept, on disk too, until an agent has it.
local task = require("od.task")
local windows = require("od.windows")

local M = {}

local HEIGHT = 8
local buffer = -1
---The file that keeps the buffer's text.
local draft = ""

local function content()
  return vim.trim(table.concat(vim.api.nvim_buf_get_lines(buffer, 0, -1, true), "\n"))
end

local function keep()
  if content() == "" then
    vim.fn.delete(draft)
  else
    vim.fn.mkdir(vim.fs.dirname(draft), "p", "0700")
    vim.fn.writefile(vim.api.nvim_buf_get_lines(buffer, 0, -1, true), draft)
  end
  vim.bo[buffer].modified = false
end

local function read()
  local lines = vim.fn.filereadable(draft) == 1 and vim.fn.readfile(draft) or {}
  vim.api.nvim_buf_set_lines(buffer, 0, -1, true, lines)
  vim.bo[buffer].modified = false
end

local function create(folder)
  if vim.api.nvim_buf_is_valid(buffer) then -- unloaded by :bdelete
    vim.api.nvim_buf_delete(buffer, { force = true })
  end
  buffer = windows.scratch(folder, "markdown")
  windows.name(buffer, "brief")
  vim.bo[buffer].buftype = "acwrite"
  local group = vim.api.nvim_create_augroup("od.draft", {})
  local moments = { "TextChanged", "InsertLeave", "BufLeave", "BufUnload", "QuitPre" }
  vim.api.nvim_create_autocmd(moments, {
    group = group,
    buffer = buffer,
    callback = function()
      if vim.bo[buffer].modified then
        keep()
      end
    end,
  })
  vim.api.nvim_create_autocmd("BufReadCmd", { group = group, buffer = buffer, callback = read })
  -- By name, so that `:write notes.md` writes that file. It never sends: plugins save unasked.
  vim.api.nvim_create_autocmd("BufWriteCmd", {
    group = group,
    pattern = "od://brief",
    callback = function()
      keep()
      require("od.say").briefly("The brief is kept, and has not been sent.")
    end,
  })
end

---@param folder string
local function load(folder)
  local state = vim.fn.stdpath("state") --[[@as string]]
  local wanted = vim.fs.joinpath(state, "od", "briefs", vim.fn.sha256(folder) .. ".md")
  if not vim.api.nvim_buf_is_loaded(buffer) then
    create(folder)
  elseif wanted == draft then
    return
  else
    keep()
  end
  draft, vim.b[buffer].od_folder = wanted, folder
  -- So that `u` brings back no other project's text.
  local levels = vim.bo[buffer].undolevels
  vim.bo[buffer].undolevels = -1
  read()
  vim.bo[buffer].undolevels = levels
end

---@param brief? string
---@return boolean
function M.holds(brief)
  return vim.api.nvim_buf_is_loaded(buffer) and content() == brief
end

---@param brief string One that has been delivered.
function M.clear(brief)
  if M.holds(brief) then
    vim.api.nvim_buf_set_lines(buffer, 0, -1, true, {})
    keep()
  end
end

---@param folder string
---@param title fun(): string
---@param send async fun(brief: string)
---@param can_choose boolean
function M.open(folder, title, send, can_choose)
  load(folder)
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
