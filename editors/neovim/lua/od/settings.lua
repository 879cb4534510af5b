-- vim.g.od. A wrong value counts as none, and :checkhealth names it.
local M = {}

local allowed = { split = { "right", "left", "above", "below" }, auto_open = { true, false, 1, 0 } }

---@return { split?: string, auto_open: boolean } settings
---@return string[] problems
function M.read()
  local given, taken, problems = vim.g.od or {}, {}, {}
  if type(given) ~= "table" then
    given, problems = {}, { "vim.g.od has to be a table." }
  end
  for name, value in pairs(given) do
    if vim.list_contains(allowed[name] or {}, value) then
      taken[name] = value
    else
      table.insert(problems, ("vim.g.od takes no %s = %s."):format(name, vim.inspect(value)))
    end
  end
  taken.auto_open = taken.auto_open ~= false and taken.auto_open ~= 0
  return taken, problems
end

return M
