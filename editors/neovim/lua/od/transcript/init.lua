-- The transcript's buffer and window.
local conversation = require("od.conversation")
local render = require("od.transcript.render")
local settings = require("od.settings")
local text = require("od.text")
local windows = require("od.windows")

local M = {}

local FRAME = 40
local namespace = vim.api.nvim_create_namespace("od.transcript")

local buffer, is_due = -1, false
-- How many milliseconds the last drawing took.
local cost = 0
---@type od.Line[]
local shown = {}
---@type od.Conversation?
local shown_of

---@return od.Line
function M.under_cursor()
  return shown[vim.fn.line(".")] or { chunks = {} }
end

---@return boolean
function M.is_in_view()
  return buffer > 0 and vim.fn.bufwinid(buffer) ~= -1
end

local function group_of(name)
  if not vim.startswith(name, "#") then
    return name
  end
  vim.api.nvim_set_hl(0, "OdSwatch" .. name:sub(2), { fg = name })
  return "OdSwatch" .. name:sub(2)
end

---Rewrites only the lines that differ, so that a cursor or a selection elsewhere stays put.
---@param lines od.Line[]
local function write(lines)
  local function is_same(old, new)
    return old == new or vim.deep_equal(old.chunks, new.chunks)
  end
  local head, tail, most = 0, 0, math.min(#shown, #lines)
  while head < most and is_same(shown[head + 1], lines[head + 1]) do
    head = head + 1
  end
  while head + tail < most and is_same(shown[#shown - tail], lines[#lines - tail]) do
    tail = tail + 1
  end
  local texts, marks = {}, {}
  for row = head, #lines - tail - 1 do
    local line = ""
    for _, chunk in ipairs(lines[row + 1].chunks) do
      if chunk[2] then
        table.insert(marks, { row, #line, #line + #chunk[1], group_of(chunk[2]) })
      end
      line = line .. chunk[1]
    end
    table.insert(texts, line)
  end
  local last = #shown == 0 and -1 or #shown - tail
  if last ~= head then
    vim.api.nvim_buf_clear_namespace(buffer, namespace, head, last)
  end
  vim.bo[buffer].modifiable = true
  vim.api.nvim_buf_set_lines(buffer, head, last, true, texts)
  vim.bo[buffer].modifiable = false
  for _, mark in ipairs(marks) do
    local options = { end_col = mark[3], hl_group = mark[4] }
    vim.api.nvim_buf_set_extmark(buffer, namespace, mark[1], mark[2], options)
  end
  shown = lines
end

---@param window integer
local function go_to_end(window)
  vim.api.nvim_win_call(window, function()
    -- From the top, the view settles with the last line at its foot.
    vim.fn.winrestview({ topline = 1, lnum = #shown, col = 0 })
    vim.fn.winline()
  end)
end

local function title()
  local current = conversation.current
  if not current then
    return "od"
  end
  local runs = #current.runs > 1 and text.plural(#current.runs, "run")
  return text.dotted("od", vim.fs.basename(current.folder), runs)
end

function M.draw()
  local began = vim.uv.hrtime()
  is_due = false
  if vim.api.nvim_buf_is_loaded(buffer) then
    local views, current = vim.fn.win_findbuf(buffer), conversation.current
    local following = vim.tbl_filter(function(window)
      return shown_of ~= current or vim.api.nvim_win_get_cursor(window)[1] >= #shown
    end, views)
    local has_focus = vim.api.nvim_get_current_buf() == buffer
    local keys = has_focus and { { "g?", "keys" }, { "q", "close" } } or {}
    write(render.lines(current, require("od.questions").waiting(), has_focus))
    shown_of, vim.b[buffer].od_folder = current, current and current.folder
    for _, window in ipairs(views) do
      windows.set(window, { winbar = windows.bar(title(), unpack(keys)) })
    end
    vim.tbl_map(go_to_end, following)
  end
  vim.cmd.redrawstatus({ bang = true })
  cost = (vim.uv.hrtime() - began) / 1e6
end

---Draws soon, and once for however many events come meanwhile. Typing keeps most of the time.
function M.refresh()
  if not is_due then
    is_due = true
    vim.defer_fn(M.draw, math.max(FRAME, math.floor(5 * cost)))
  end
end

local function create()
  if vim.api.nvim_buf_is_valid(buffer) then -- unloaded by :bdelete
    vim.api.nvim_buf_delete(buffer, { force = true })
  end
  buffer, shown = windows.scratch(), {}
  windows.name(buffer, "transcript")
  vim.bo[buffer].undolevels = -1
  -- What a wrapped line hangs from.
  vim.bo[buffer].formatlistpat = [[^\s*\([›✓✗●○↻…!?*-]\|P\d\|\d\+\.\)\s\+]]
  require("od.transcript.keys").map(buffer)
  vim.api.nvim_create_autocmd({ "BufEnter", "BufLeave" }, { buffer = buffer, callback = M.refresh })
  vim.api.nvim_create_autocmd("BufReadCmd", { -- :edit empties it
    buffer = buffer,
    callback = function()
      shown = {}
      M.draw()
    end,
  })
end

---Opens it beside the work, and leaves the focus where it is.
---@return integer? window
function M.show()
  if M.is_in_view() then
    return vim.fn.bufwinid(buffer)
  elseif vim.fn.getcmdwintype() ~= "" then
    return nil
  elseif not vim.api.nvim_buf_is_loaded(buffer) then
    create()
  end
  local side = settings.read().split or (vim.o.columns >= 110 and "right" or "below")
  local place = { split = side, win = -1 }
  if side == "left" or side == "right" then
    place.width = math.min(80, math.floor(vim.o.columns * 0.42))
  else
    place.height = math.floor(vim.o.lines * 0.45)
  end
  local has_room, window = pcall(vim.api.nvim_open_win, buffer, false, place)
  if not has_room then
    return nil
  end
  windows.set(window, {
    wrap = true,
    linebreak = true,
    breakindent = true,
    breakindentopt = "list:-1",
    showbreak = "NONE",
    smoothscroll = true,
    scrolloff = 0,
    number = false,
    relativenumber = false,
    signcolumn = "no",
    statuscolumn = "",
    foldcolumn = "1",
    colorcolumn = "",
    list = false,
    spell = false,
    diff = false,
    scrollbind = false,
    cursorbind = false,
    foldenable = false,
    fillchars = "eob: ",
    winfixbuf = true,
    winfixwidth = true,
    winfixheight = place.height ~= nil,
  })
  vim.bo[buffer].filetype = "od-transcript"
  M.draw()
  go_to_end(window)
  return window
end

---As `show`, unless the user would rather open it themselves.
function M.offer()
  if settings.read().auto_open then
    M.show()
  end
end

function M.focus()
  local window = M.show()
  if window then
    vim.api.nvim_set_current_win(window)
    M.draw()
  end
end

return M
