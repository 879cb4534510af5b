local conversation = require("od.conversation")
local task = require("od.task")
local windows = require("od.windows")

local M = {}

---@return od.Run run The one under the cursor, or else the last.
---@return od.Place? place
local function in_hand()
  local line = require("od.transcript").under_cursor()
  local run = line.run or conversation.latest()
  if not (run and run.id) then
    task.refuse("There is no run here yet.")
  end
  ---@cast run -?
  return run, line.place
end

---@param run od.Run
---@param place od.Place
local function path_of(run, place)
  local is_absolute = vim.fn.isabsolutepath(place.path) == 1
  return is_absolute and place.path or vim.fs.joinpath(run.conversation.folder, place.path)
end

local function open()
  local line = require("od.transcript").under_cursor()
  local place = line.place
  if not place then
    return require("od.questions").waiting() and require("od.questions").open()
  end
  local path = path_of(line.run, place)
  if vim.fn.filereadable(path) == 0 then
    task.refuse(("There is no file %s now."):format(place.path))
  end
  vim.api.nvim_set_current_win(windows.show_file(path))
  if place.line then
    vim.fn.cursor(place.line, 1)
    vim.fn.cursor(0, math.max(vim.fn.byteidxcomp(vim.fn.getline("."), place.column - 1), 0) + 1)
  end
end

local function subcommand(name)
  return function()
    require("od").command(name)
  end
end

local function about_run(name)
  return function()
    require("od").command(name .. " " .. in_hand().id)
  end
end

---@async
local function diff()
  local run, place = in_hand()
  local name = place and require("od.status").short_path(run, place.path)
  require("od.diff").side_by_side(run.conversation.folder, { run = run.id }, name)
end

local function redo()
  local undo = in_hand().undone_by or task.refuse("This run has not been undone.")
  require("od").command("undo " .. undo)
end

local function preview()
  local line = require("od.transcript").under_cursor()
  local path = line.place and path_of(line.run, line.place)
  require("od").command("preview " .. (path or ""):gsub("[\\ ]", "\\%0"))
end

---@type [string, string, function][]
local keys = {
  { "<CR>", "Open the file or finding", open },
  { "r", "Reply in this conversation", subcommand("reply") },
  { "n", "Begin a new conversation", subcommand("design") },
  { "a", "Answer the waiting question", subcommand("answer") },
  { "s", "Stop the run", subcommand("stop") },
  { "d", "Diff the run, side by side", diff },
  { "D", "Diff the run, unified", about_run("patch") },
  { "u", "Undo the run", about_run("undo") },
  { "U", "Redo the run", redo },
  { "p", "Preview in the browser", preview },
  { "H", "Pick an earlier conversation", subcommand("history") },
  { "q", "Close the transcript", windows.close },
}

---@param buffer integer
function M.map(buffer)
  local items = {}
  for _, key in ipairs(keys) do
    table.insert(items, { label = key[1], detail = key[2], value = key[3] })
    windows.map(buffer, key[1], key[2], function()
      task.run(key[3])
    end)
  end
  windows.map(buffer, "g?", "List the keys", function()
    task.run(function()
      local action = task.select("Keys of the transcript", items, "od.menu")
      return action and action()
    end)
  end)
end

return M
