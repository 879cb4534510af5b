local text = require("od.text")

local M = {}

local SLOW = 700
local is_dotted = false

---What the command line cannot hold gets a window, and so brings no hit-enter prompt.
---@param message string
---@param level? integer
function M.fully(message, level)
  local lines = text.lines(message)
  is_dotted = false
  if #lines > 1 or vim.api.nvim_strwidth(lines[1]) > vim.v.echospace then
    return require("od.windows").report("message", message, require("od.server").folder())
  end
  vim.notify(lines[1], level, { title = "od-lsp" })
end

---Cut to the command line, so that it brings no hit-enter prompt.
---@param message string
---@param level? integer
function M.briefly(message, level)
  M.fully(text.line(message, math.max(vim.v.echospace, 1)), level)
end

---Says what is going on, if it takes long enough to wonder.
---@param what string
---@return function # To call when it is over.
function M.meanwhile(what)
  local is_over = false
  vim.defer_fn(function()
    if not is_over and vim.fn.mode() == "n" then
      is_dotted = true
      vim.api.nvim_echo({ { what .. "…" } }, false, {})
    end
  end, SLOW)
  return function()
    if is_dotted and vim.fn.mode() == "n" then
      vim.api.nvim_echo({ { "" } }, false, {})
    end
    is_over, is_dotted = true, false
  end
end

---Ours goes by another name where the user has an `:Od` of their own.
---@param subcommand string
---@return string
function M.command(subcommand)
  return (vim.fn.exists(":OdLsp") == 2 and ":OdLsp " or ":Od ") .. subcommand
end

---@param params lsp.ShowMessageParams
function M.on_message(params)
  local levels = { vim.log.levels.ERROR, vim.log.levels.WARN }
  M.fully(require("od.wording").for_editor(params.message), levels[params.type])
end

return M
