-- A second Neovim with a user at its keys. It is seen through the UI protocol, as a terminal sees it.
local M = { grid = {}, looks = {} }

local PATIENCE = 40000
local process
local replies, last_id, shown, complaint = {}, 0, "", nil

local on = {}

function on.grid_resize(_, width, height)
  M.grid = {}
  for row = 1, height do
    M.grid[row] = {}
    for column = 1, width do
      M.grid[row][column] = { " ", 0 }
    end
  end
end

function on.grid_clear()
  on.grid_resize(1, #M.grid[1], #M.grid)
end

function on.grid_line(_, row, column, cells)
  local look
  for _, cell in ipairs(cells) do
    look = cell[2] or look
    for _ = 1, cell[3] or 1 do
      column = column + 1
      M.grid[row + 1][column] = { cell[1], look }
    end
  end
end

function on.grid_scroll(_, top, bottom, left, right, by)
  local first, last = top + 1, bottom - by
  if by < 0 then
    first, last = bottom, top + 1 - by
  end
  for row = first, last, by < 0 and -1 or 1 do
    for column = left + 1, right do
      M.grid[row][column] = M.grid[row + by][column]
    end
  end
end

function on.default_colors_set(foreground, background)
  M.looks["0"] = { foreground = foreground, background = background }
end

function on.hl_attr_define(id, look)
  M.looks[tostring(id)] = look
end

function on.flush()
  local rows = {}
  for index, row in ipairs(M.grid) do
    local texts = {}
    for column, cell in ipairs(row) do
      texts[column] = cell[1]
    end
    rows[index] = table.concat(texts)
  end
  shown = table.concat(rows, "\n")
  if shown:find("Press ENTER") or shown:find("%f[%w][EW]%d%d+:") or shown:find("traceback") then
    complaint = complaint or shown
  end
end

local function receive(message)
  if message[1] == 1 then
    replies[message[2]] = message
  elseif message[2] == "redraw" then
    for _, batch in ipairs(message[3]) do
      for index = 2, on[batch[1]] and #batch or 0 do
        on[batch[1]](unpack(batch[index]))
      end
    end
  end
end

---Fails at once on an error, a warning or a hit-enter prompt, however briefly it showed.
function M.await(what, condition)
  local result
  vim.wait(PATIENCE, function()
    result = complaint or condition()
    return result and true or false
  end, 10)
  assert(not complaint, ("Neovim complained:\n%s"):format(complaint))
  return assert(result, ("never saw %s:\n%s"):format(what, shown))
end

local function request(method, ...)
  last_id = last_id + 1
  local id = last_id
  process:write(vim.mpack.encode({ 0, id, method, { ... } }))
  local reply = M.await("a reply to " .. method, function()
    return replies[id]
  end)
  assert(reply[3] == vim.NIL, vim.inspect(reply[3]))
  return reply[4]
end

---@param options? { arguments?: string[], init?: string, width?: integer, height?: integer }
function M.start(options)
  options = options or {}
  local init = options.init or vim.env.HOME .. "/init.lua"
  local argv = { vim.v.progpath, "--clean", "-n", "--embed", "-u", init }
  local decode = vim.mpack.Unpacker()
  shown = ""
  process = vim.system(vim.list_extend(argv, options.arguments or {}), {
    stdin = true,
    stdout = function(_, data)
      local at = 1
      while data and at <= #data do
        local message
        message, at = decode(data, at)
        if message then
          receive(message)
        end
      end
    end,
  })
  request("nvim_ui_attach", options.width or 130, options.height or 36, { ext_linegrid = true })
  M.eventually("vim.v.vim_did_enter", 1)
end

function M.lua(code, ...)
  return request("nvim_exec_lua", code, { ... })
end

function M.keys(keys)
  request("nvim_input", keys)
end

function M.command(line)
  M.keys(":" .. line:gsub("<", "<lt>") .. "<CR>")
end

function M.has(words)
  return shown:find(words, 1, true) ~= nil
end

function M.see(...)
  for _, words in ipairs({ ... }) do
    M.await(words, function()
      return M.has(words)
    end)
  end
end

function M.equal(got, wanted)
  local message = "wanted %s, got %s:\n%s"
  assert(vim.deep_equal(got, wanted), message:format(vim.inspect(wanted), vim.inspect(got), shown))
end

function M.eventually(expression, wanted)
  local got
  for _ = 1, PATIENCE / 50 do
    got = M.lua("return " .. expression)
    if vim.deep_equal(got, wanted) then
      return
    end
    vim.wait(50)
  end
  M.equal(got, wanted)
end

local function is_listing()
  return shown:find("Type number and <Enter>[^\n]*: +[\n ]*$") ~= nil
end

---Waits for Neovim's own `vim.ui.select` to offer it, and gives its number.
function M.offered(label)
  return M.await(label .. " in a list", function()
    return is_listing() and shown:match(".*\n(%d+): " .. vim.pesc(label))
  end)
end

function M.pick(label)
  M.keys(M.offered(label))
  M.await("the number", function()
    return not is_listing()
  end)
  M.keys("<CR>")
end

---Answers Neovim's own `vim.ui.input`.
function M.type_in(prompt, words)
  M.await(prompt, function()
    return shown:match("[^\n]*$"):find(prompt, 1, true)
  end)
  M.keys("<C-u>" .. words .. "<CR>")
end

function M.lines(buffer)
  return M.lua("return vim.fn.getbufline(..., 1, '$')", buffer)
end

function M.save(path)
  vim.fn.writefile({ vim.json.encode({ grid = M.grid, looks = M.looks }) }, path)
end

function M.quit()
  M.equal(M.lua("return vim.fn.mode()"), "n")
  process:write(vim.mpack.encode({ 2, "nvim_command", { "qall!" } }))
  process:wait(PATIENCE)
end

function M.finish()
  M.quit()
  io.stdout:write("reached the end\n")
end

return M
