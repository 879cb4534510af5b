-- What the next conversation begins with.
local task = require("od.task")
local text = require("od.text")
local values = require("od.values")

local M = {}

---By the names of `od.generate`'s options.
---@type table<string, string>
M.current = {}

local modes = {
  { label = "plan", detail = "Plan it, and change no page", value = "plan" },
  { label = "ask", detail = "Answer a question", value = "ask" },
}
local settings = {
  { key = "agent", label = "Agent", list = "agents", unset = "the usual one" },
  { key = "model", label = "Model", list = "models", unset = "the agent's own" },
  {
    key = "designSystem",
    label = "Design system",
    list = "design-system",
    unset = "the project's brand",
  },
  { key = "template", label = "Template", list = "template", unset = "none" },
  { key = "skill", label = "Skill", list = "skill", unset = "none" },
  { key = "mode", label = "Mode", unset = "design" },
}

---@param given table
---@return table # With the choices that it does not overrule.
function M.added_to(given)
  local chosen = vim.deepcopy(M.current)
  if given.agent and given.agent ~= chosen.agent then
    chosen.model = nil
  end
  if given.template or given.skill then
    chosen.template, chosen.skill = nil, nil
  end
  return vim.tbl_extend("keep", given, chosen)
end

---These suit one design, and the others a whole sitting.
function M.use_up()
  M.current.template, M.current.skill, M.current.mode = nil, nil, nil
end

---@param given table
---@return string
function M.in_words(given)
  return text.dotted(
    given.agent,
    given.model,
    given.designSystem,
    given.template,
    given.skill,
    given.mode
  )
end

---@async
---@param folder string
function M.choose(folder)
  while true do
    local items = { { label = "Done" } }
    for _, setting in ipairs(settings) do
      local detail = M.current[setting.key] or setting.unset
      table.insert(items, { label = setting.label, detail = detail, value = setting })
    end
    local setting = task.select("For the next design", items, "od.choices")
    if not setting then
      return
    end
    local offered = setting.list and values.items(setting.list, folder, M.current) or modes
    offered = vim.list_extend({ { label = "(" .. setting.unset .. ")", value = "" } }, offered)
    local picked = task.select(setting.label, offered, "od.choices")
    if picked then
      if setting.key == "agent" and picked ~= M.current.agent then
        M.current.model = nil
      end
      M.current[setting.key] = picked ~= "" and picked or nil
    end
  end
end

return M
