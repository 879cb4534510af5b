local M = {}

---Does what `:Od {words}` does.
---@param words? string
---@param lines? [integer, integer] The first and last line of the current buffer that it is about.
function M.command(words, lines)
  require("od.command").run(words or "", lines)
end

---What the agent is doing, or "". It holds no `%`, so it is safe in any status line.
---@return string
function M.statusline()
  return package.loaded["od.conversation"] and require("od.status").line() or ""
end

return M
