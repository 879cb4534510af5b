-- Keeps buffers in step with what an agent or an undo does on disk.
local attention = require("od.attention")

local M = {}

---@return integer[]
function M.of_files()
  return vim.tbl_filter(function(buffer)
    return vim.api.nvim_buf_is_loaded(buffer)
      and vim.bo[buffer].buftype == ""
      and vim.api.nvim_buf_get_name(buffer) ~= ""
  end, vim.api.nvim_list_bufs())
end

---@param path string
---@return integer[]
local function showing(path)
  local real = vim.fn.resolve(path)
  return vim.tbl_filter(function(buffer)
    return vim.fn.resolve(vim.api.nvim_buf_get_name(buffer)) == real
  end, M.of_files())
end

---Whether it was opened before its file existed. `:checktime` would then ask (W13), come what may.
local function is_new()
  return vim.fn.execute("file"):find(vim.fn.gettext("[New]"), 1, true) ~= nil
end

---Unsaved changes stay, and `:write` still warns before it replaces the newer file.
---@param buffer integer
local function refresh(buffer)
  local is_modified = vim.bo[buffer].modified
  local exists = vim.fn.filereadable(vim.api.nvim_buf_get_name(buffer)) == 1
  if vim.api.nvim_buf_call(buffer, is_new) then
    if exists and not is_modified then
      vim.api.nvim_buf_call(buffer, function()
        vim.cmd("silent keepjumps edit")
      end)
    end
    return
  end
  local is_behind = false
  local answer = vim.api.nvim_create_autocmd("FileChangedShell", {
    buffer = buffer,
    callback = function()
      vim.v.fcs_choice = exists and not is_modified and "edit" or ""
      is_behind = vim.v.fcs_reason == "conflict"
    end,
  })
  vim.cmd("silent! checktime " .. buffer)
  vim.api.nvim_del_autocmd(answer)
  -- The server warns of those that it knows.
  if is_behind and #require("od.server").clients(buffer) == 0 then
    local name = vim.fs.basename(vim.api.nvim_buf_get_name(buffer))
    require("od.say").fully(
      ("%s has changed on disk. Your unsaved text is kept."):format(name),
      vim.log.levels.WARN
    )
  end
end

---@param path? string By default, every file.
M.reload = attention.outside_cmdwin(function(path)
  for _, buffer in ipairs(path and showing(path) or M.of_files()) do
    refresh(buffer)
  end
end)

---Drops the buffers of deleted files, but for those with unsaved changes. Their windows stay.
---@param folder string
---@param names string[]
M.forget = attention.outside_cmdwin(function(folder, names)
  for _, name in ipairs(names) do
    local path = vim.fs.joinpath(folder, name)
    for _, buffer in ipairs(vim.uv.fs_stat(path) and {} or showing(path)) do
      if not vim.bo[buffer].modified then
        for _, window in ipairs(vim.fn.win_findbuf(buffer)) do
          local empty = vim.api.nvim_create_buf(true, false)
          vim.bo[empty].bufhidden, vim.b[empty].od_folder = "delete", folder
          pcall(vim.api.nvim_win_set_buf, window, empty) -- it may be fixed to its buffer
        end
        vim.api.nvim_buf_delete(buffer, {})
      end
    end
  end
end)

---The server asks once the user has chosen "Save and run".
---@param params { uris: string[] }
function M.on_save(params)
  for _, uri in ipairs(params.uris) do
    vim.api.nvim_buf_call(vim.uri_to_bufnr(uri), function()
      -- The server names a file that is still unsaved, and starts no agent.
      local ok, problem = pcall(vim.cmd.update, { mods = { silent = true } })
      if not ok then
        require("od.say").briefly(problem:match("E%d+: (.*)") or problem, vim.log.levels.WARN)
      end
    end)
  end
  return vim.NIL
end

return M
