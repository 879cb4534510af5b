-- A run in a few words.
local conversation = require("od.conversation")
local text = require("od.text")

local M = {}

local endings = {
  succeeded = "Done",
  failed = "Failed",
  canceled = "Stopped",
  ["needs-input"] = "Left for your answers",
  running = "Going on elsewhere",
}

---@param run od.Run
---@return integer done
---@return integer steps
function M.headway(run)
  local done = vim.tbl_filter(function(step)
    return step.status == "done"
  end, run.plan or {})
  return #done, #(run.plan or {})
end

---@param run od.Run
---@param path string
---@return string
function M.short_path(run, path)
  return vim.startswith(path, "/") and vim.fs.relpath(run.conversation.folder, path) or path
end

---@param run od.Run
---@return string
local function activity(run)
  local last = run.blocks[#run.blocks] or {}
  if run.status == "starting" then
    return "Starting"
  elseif last.type == "tool-call" and not last.result then
    return last.name .. (last.path and " " .. M.short_path(run, last.path) or "")
  end
  local step = vim.iter(run.plan or {}):find(function(each)
    return each.status == "active"
  end)
  return step and step.text or last.type == "thinking" and "Thinking" or "Working"
end

---@param run od.Run
---@return string
function M.outcome(run)
  local done = run.done or { files = {}, deleted = {}, findings = {} }
  local files, findings = #done.files + #done.deleted, #done.findings
  return text.dotted(
    not run.id and "Not started" or endings[run.status] or run.status,
    files > 0 and text.plural(files, "file"),
    #done.files > 0 and (findings > 0 and text.plural(findings, "finding") or "no findings")
  )
end

---@return string
function M.line()
  local run = conversation.live()
  if require("od.questions").waiting() then
    return "od: waiting for your answer"
  elseif not run then
    return ""
  end
  local done, steps = M.headway(run)
  local words = text.dotted(run.agent, steps > 0 and done .. "/" .. steps, activity(run))
  return "od: " .. text.line((words:gsub("%%", "％")), 44)
end

return M
