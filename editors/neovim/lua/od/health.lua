local server = require("od.server")

local M = {}

local PATIENCE = 60000

local function check_plugin()
  vim.health.start("The plugin")
  if vim.lsp.is_enabled == nil or vim.lsp.is_enabled("od_lsp") then -- the test came with 0.11.2
    vim.health.ok("Neovim " .. tostring(vim.version()):gsub("%+.*", ""))
  else
    local advice = 'Add vim.lsp.enable("od_lsp") to init.lua.'
    vim.health.warn("od_lsp is not enabled, so pages get no findings.", advice)
  end
  for _, problem in ipairs(select(2, require("od.settings").read())) do
    vim.health.warn(problem, ":help g:od")
  end
  if not vim.g.loaded_od then
    vim.health.warn("plugin/od.lua has not been loaded, so there is no :Od.", ":help od-install")
  elseif vim.fn.exists(":OdLsp") == 2 then
    vim.health.info("You have an :Od of your own, so the plugin's is :OdLsp.")
  end
end

local function check_server()
  vim.health.start("The server")
  if server.missing() then
    return vim.health.error(server.missing() or "")
  end
  local folder, result, problem = server.folder(), nil, nil
  require("od.task").run(function()
    result, problem = server.try(folder, "doctor", { quiet = true })
  end)
  vim.wait(PATIENCE, function()
    return (result or problem) ~= nil
  end)
  if not result then
    local log = "Its log is " .. vim.fs.joinpath(vim.fn.stdpath("log") --[[@as string]], "lsp.log")
    return vim.health.error(problem or "od-lsp did not answer.", log)
  end
  for _, check in ipairs(result.checks) do
    local report = ({ ok = "ok", warning = "warn", error = "error" })[check.status] or "info"
    local words = table.concat(vim.list_extend({ check.message }, check.details), "\n")
    vim.health[report](require("od.wording").for_editor(words))
  end
end

function M.check()
  if vim.fn.has("nvim-0.11") == 0 then
    return vim.health.error("od-lsp needs Neovim 0.11 or later.")
  end
  check_plugin()
  check_server()
end

return M
