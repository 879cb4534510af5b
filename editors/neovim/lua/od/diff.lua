-- What a run changed, from the checkpoint's copies. Nothing here can write to them.
local say = require("od.say")
local server = require("od.server")
local text = require("od.text")
local windows = require("od.windows")

local M = {}

local LARGEST = 2e6

---@async
---@return table? # None if there is nothing to show.
local function changes_of(folder, given)
  local result = server.call(folder, "diffRun", { run = given.run, folder = folder, quiet = true })
  if #result.changes > 0 then
    return result
  end
  say.briefly("The run has changed no file.")
end

---@async
---@param folder string
---@param given { run?: string }
function M.unified(folder, given)
  local result = changes_of(folder, given)
  if result then
    windows.report(("run-%s.diff"):format(result.run), result.diff, folder)
  end
end

---@param path? string
---@param is_absent boolean
---@return string[] lines
---@return string? why # Why there are none.
local function read(path, is_absent)
  local file = path and io.open(path, "rb")
  if not file then
    return {}, is_absent and "no file" or "no copy was kept"
  end
  local content = file:read(LARGEST + 1) or ""
  file:close()
  if #content > LARGEST or content:find("%z") then
    return {}, #content > LARGEST and "too large to show" or "binary"
  end
  return vim.split(content:gsub("\r?\n$", ""), "\r?\n")
end

---@param folder string
---@param changes table[]
---@param index integer
---@param sides integer[] The two windows.
local function compare(folder, changes, index, sides)
  local change = changes[index]
  local function turn(by)
    return function()
      if vim.iter(sides):all(vim.api.nvim_win_is_valid) then
        compare(folder, changes, (index - 1 + by) % #changes + 1, sides)
      end
    end
  end
  vim.cmd.diffoff({ bang = true })
  for side, window in ipairs(sides) do
    local name = side == 1 and "before" or "after"
    local lines, why =
      read(change[name .. "Path"], change.change == (side == 1 and "created" or "deleted"))
    local buffer = windows.scratch(folder, vim.filetype.match({ filename = change.path }), lines)
    vim.api.nvim_win_set_buf(window, buffer)
    windows.name(buffer, name .. "/" .. change.path)
    local hints = side == 2 and { { "q", "close" } } or {}
    if side == 2 and #changes > 1 then
      table.insert(hints, 1, { "]f", "next file" })
    end
    local place = side == 2 and #changes > 1 and ("%d of %d"):format(index, #changes)
    local title = text.dotted(side == 1 and "Before" or "After", change.path, why, place)
    windows.set(window, { winbar = windows.bar(title, unpack(hints)) })
    windows.map(buffer, "]f", "Next file", turn(1))
    windows.map(buffer, "[f", "Previous file", turn(-1))
    windows.map(buffer, "q", "Close the diff", function()
      for _, each in ipairs(vim.tbl_filter(vim.api.nvim_win_is_valid, sides)) do
        vim.api.nvim_set_current_win(each)
        windows.close()
      end
    end)
    vim.api.nvim_win_call(window, vim.cmd.diffthis)
  end
end

---@async
---@param folder string
---@param given { run?: string }
---@param first? string The file to begin with.
function M.side_by_side(folder, given, first)
  local result = changes_of(folder, given)
  if not result then
    return
  end
  local index = vim.iter(ipairs(result.changes)):find(function(_, change)
    return change.path == first
  end)
  vim.cmd.tabnew()
  vim.bo.bufhidden = "wipe"
  local before = vim.api.nvim_get_current_win()
  local after = vim.api.nvim_open_win(0, true, { split = "right" })
  compare(folder, result.changes, index or 1, { before, after })
end

return M
