-- Finds or starts the server for a folder, and calls its commands.
local task = require("od.task")

local M = {}

---Neovim 0.12 reads a JSON null as `vim.NIL`, and 0.11 as nothing.
---@param value any
---@return any
function M.without_nulls(value)
  if type(value) == "table" then
    for key, inner in pairs(value) do
      value[key] = M.without_nulls(inner)
    end
  elseif value == vim.NIL then
    return nil
  end
  return value
end

---@return vim.lsp.Config
local function configuration()
  return assert(vim.lsp.config.od_lsp, "lsp/od_lsp.lua is not on 'runtimepath'")
end

---@param buffer? integer
---@return vim.lsp.Client[]
function M.clients(buffer)
  return vim.tbl_filter(function(client)
    return not client:is_stopped()
  end, vim.lsp.get_clients({ name = "od_lsp", bufnr = buffer }))
end

---@return string? # The current buffer's, if it is a file's.
function M.file()
  local name = vim.api.nvim_buf_get_name(0)
  return vim.bo.buftype == "" and name ~= "" and name or nil
end

---The project of the page in view, or else of the working directory.
---@return string
function M.folder()
  local client, file = M.clients(0)[1], M.file()
  if client and file then
    return client.root_dir or vim.fs.dirname(file)
  end
  local cwd = vim.fn.getcwd()
  return vim.b.od_folder or vim.fs.root(cwd, configuration().root_markers or {}) or cwd
end

---@return string? # Why the server cannot be started.
function M.missing()
  local cmd = configuration().cmd
  if type(cmd) == "table" and vim.fn.executable(cmd[1]) == 0 then
    return ("%s was not found. See :help od-install"):format(cmd[1])
  end
end

---@param client vim.lsp.Client
---@param folder string
local function serves(client, folder)
  return client.root_dir == folder
    or not client.root_dir
      and vim.iter(pairs(client.attached_buffers)):any(function(buffer)
        return vim.fs.relpath(folder, vim.api.nvim_buf_get_name(buffer)) ~= nil
      end)
end

---@async
---@param folder string
---@return vim.lsp.Client? client
---@return string? problem
local function client_for(folder)
  for _, client in ipairs(M.clients()) do
    if serves(client, folder) then
      return client
    end
  end
  if M.missing() then
    return nil, M.missing()
  end
  local config = vim.tbl_extend("force", vim.deepcopy(configuration()), { root_dir = folder })
  local id = vim.lsp.start(config, { attach = false })
  local client = id and vim.lsp.get_client_by_id(id)
  while client and not client:is_stopped() do
    if client.initialized then
      return client
    end
    task.sleep(20)
  end
  return nil, "od-lsp did not start. See :checkhealth od"
end

---@async
---@param where string|vim.lsp.Client A folder, or the client that a run belongs to.
---@param command string Without `od.`.
---@param arguments? table
---@return any result
---@return string? problem
function M.try(where, command, arguments)
  local client, problem
  if type(where) == "string" then
    client, problem = client_for(where)
  else
    client = where
  end
  if not client then
    return nil, problem
  end
  local params = { command = "od." .. command, arguments = { arguments or vim.empty_dict() } }
  local failure, result = task.await(function(resume)
    -- Neovim never answers for a server that has died.
    local watch = assert(vim.uv.new_timer())
    local function finish(...)
      if not watch:is_closing() then
        watch:close()
        resume(...)
      end
    end
    watch:start(500, 500, function()
      if client:is_stopped() then
        finish({ message = "od-lsp has stopped. See :checkhealth od" })
      end
    end)
    -- With no buffer named, the latest edits of all are sent first.
    client:request("workspace/executeCommand", params, finish)
  end)
  return M.without_nulls(result), failure and failure.message
end

---As `try`, but a refusal ends the task.
---@async
---@param where string|vim.lsp.Client
---@param command string
---@param arguments? table
---@return any
function M.call(where, command, arguments)
  local result, problem = M.try(where, command, arguments)
  if problem then
    task.refuse(problem)
  end
  return result
end

return M
