-- A conversation as lines with highlights. It touches no buffer.
local form = require("od.form")
local status = require("od.status")
local text = require("od.text")

local M = {}

---@alias od.Chunk [string, string?] Text, and its highlight group.

---@class od.Place
---@field path string
---@field line? integer
---@field column? integer In code points, from 1.

---@class od.Line
---@field chunks od.Chunk[]
---@field run? od.Run
---@field place? od.Place

---@alias od.Add fun(chunks: od.Chunk[], place?: od.Place)

local steps = {
  done = { "✓", "OdOk", "OdMuted" },
  active = { "●", "OdActive" },
  pending = { "○", "OdMuted", "OdMuted" },
}
local endings = {
  succeeded = { "✓", "OdOk" },
  failed = { "✗", "OdError" },
}

---Text of any length, hanging from a mark.
---@param add od.Add
local function marked(add, mark, group, words)
  for index, line in ipairs(text.lines(vim.trim(words))) do
    add({ { index == 1 and mark .. " " or "  ", group }, { line, group } })
  end
end

---Markdown is only highlighted: every character stays.
---@return od.Chunk[]
local function prose(line)
  if line:find("^#+ ") then
    return { { line, "OdTitle" } }
  end
  local chunks, from = {}, 1
  for at, mark in line:gmatch("()([`*])") do
    local span = at >= from and line:match(mark == "`" and "^`[^`]+`" or "^%*%*[^*]+%*%*", at)
    if span then
      table.insert(chunks, { line:sub(from, at - 1) })
      table.insert(chunks, { span, mark == "`" and "OdCode" or "OdStrong" })
      from = at + #span
    end
  end
  table.insert(chunks, { line:sub(from) })
  return chunks
end

---@return od.Chunk[]
local function swatches(palette)
  local chunks = {}
  for _, colour in ipairs(palette) do
    local is_hex = colour:find("^#%x%x%x%x%x%x$")
    table.insert(
      chunks,
      is_hex and { " ██", colour } or { " " .. text.line(colour), "OdMuted" }
    )
  end
  return chunks
end

---@param stack string As in CSS.
local function face(stack)
  return stack:match("[^,'\"]+")
end

---@type table<string, fun(add: od.Add, block: od.Block, run: od.Run)>
local blocks = {}

function blocks.text(add, block)
  local is_code = false
  for _, line in ipairs(text.lines(vim.trim(block.text))) do
    local is_fence = line:find("^%s*```") ~= nil
    add((is_code or is_fence) and { { line, "OdCode" } } or prose(line))
    is_code = is_code ~= is_fence
  end
end

function blocks.thinking(add, block)
  add({ { "… " .. text.line(block.text:sub(1, 1000), 100), "OdMuted" } })
end

blocks["tool-call"] = function(add, block, run)
  local result, input = block.result, type(block.input) == "table" and block.input or {}
  local mark = not result and (run.client and { "● ", "OdActive" } or { "○ ", "OdMuted" })
    or result.ok and { "✓ ", "OdOk" }
    or { "✗ ", "OdError" }
  local subject = input.command or input.pattern or input.url or input.query
  local detail = block.path and { text.line(status.short_path(run, block.path)), "OdPath" }
    or { type(subject) == "string" and text.line(subject, 120) or "", "OdMuted" }
  add(
    { mark, { text.line(block.name) .. " ", "OdMuted" }, detail },
    block.path and { path = block.path }
  )
  if result and not result.ok and result.text ~= "" then
    add({ { "  " .. text.line(result.text:sub(1, 2000), 200), "OdMuted" } })
  end
end

function blocks.permission(add, block)
  local verdict = block.allowed and { "✓ Allowed ", "OdOk" } or { "✗ Denied ", "OdWarning" }
  add({ verdict, { text.line(block.request), "OdMuted" } })
end

function blocks.message(add, block)
  marked(add, "›", "OdBrief", block.text)
end

function blocks.notice(add, block)
  marked(add, "!", "OdWarning", block.message)
end

function blocks.retry(add, block)
  marked(add, "↻", "OdWarning", ("Attempt %d: %s"):format(block.attempt, block.message))
end

function blocks.repair(add, block)
  local findings = text.plural(block.findings, "finding")
  marked(add, "↻", "OdActive", ("Repair round %d: %s sent back"):format(block.round, findings))
end

function blocks.form(add, block)
  marked(add, "?", "OdQuestion", block.form.title ~= "" and block.form.title or "Questions")
  if not block.answers and block.form.description ~= "" then
    marked(add, " ", "OdMuted", block.form.description)
  end
  for _, question in ipairs(block.form.questions) do
    local values = block.answers and block.answers[question.id]
    local answer = values and " " .. text.line(form.in_words(question, values)) or ""
    add({ { "  " .. text.line(question.label), values and "OdMuted" }, { answer } })
    for _, card in ipairs(values and {} or question.cards) do
      add(vim.list_extend({ { "    " .. text.line(card.label) } }, swatches(card.palette)))
      local about = text.dotted(card.mood, face(card.displayFont), face(card.bodyFont))
      if about ~= "" then
        add({ { "      " .. text.line(about), "OdMuted" } })
      end
    end
  end
end

function blocks.answers(add, block)
  for id, values in vim.spairs(block.answers) do
    add({ { "  " .. text.line(id) .. " ", "OdMuted" }, { text.line(table.concat(values, ", ")) } })
  end
end

---@param add od.Add
---@param run od.Run
local function plan(add, run)
  local done, count = status.headway(run)
  local filled = math.floor(10 * done / count)
  add({})
  add({
    { "Plan ", "OdTitle" },
    { ("━"):rep(filled), "OdOk" },
    { ("─"):rep(10 - filled), "OdMuted" },
    { (" %d%%"):format(math.floor(100 * done / count)) },
  })
  for _, step in ipairs(run.plan) do
    local look = steps[step.status] or steps.pending
    add({ { look[1] .. " ", look[2] }, { text.line(step.text), look[3] } })
  end
end

---With those that only the agent's own suppressions now hide.
local function findings_of(done)
  local findings, seen = {}, {}
  for _, list in ipairs({ done.errors, done.findings, done.repair and done.repair.remaining }) do
    for _, finding in ipairs(list) do
      local start = finding.range and finding.range.start or {}
      local key = vim.inspect({ finding.path, finding.id or finding.message, start })
      if not seen[key] then
        seen[key], findings[finding.path] = true, findings[finding.path] or {}
        table.insert(findings[finding.path], finding)
      end
    end
  end
  return findings
end

---@param add od.Add
local function files(add, done)
  local findings, names = findings_of(done), vim.list_slice(done.files)
  for name in vim.spairs(findings) do
    if not vim.list_contains(names, name) then
      table.insert(names, name)
    end
  end
  for _, name in ipairs(names) do
    add({ { "  " }, { text.line(name), "OdPath" } }, { path = name })
    for _, finding in ipairs(findings[name] or {}) do
      local start, level = finding.range and finding.range.start or {}, finding.severity
      add({
        { "  " },
        { level or "✗", level and "Od" .. level or "OdError" },
        { " " .. text.line(finding.message) },
        { start.line and " line\194\160" .. start.line or "", "OdMuted" },
      }, { path = name, line = start.line, column = start.column })
    end
  end
  for _, name in ipairs(done.deleted) do
    add({ { "  " .. text.line(name) .. " (deleted)", "OdMuted" } }, { path = name })
  end
end

---@param add od.Add
---@param run od.Run
local function ending(add, run)
  local look = endings[run.status] or { "○", "OdWarning" }
  local cost = run.usage and run.usage.costUsd or 0
  add({})
  add({
    { look[1] .. " " .. status.outcome(run), look[2] },
    { cost >= 0.005 and (" · $%.2f"):format(cost) or "", "OdMuted" },
  })
  if run.error then
    marked(add, " ", nil, run.error)
  end
  if run.done then
    files(add, run.done)
  end
  if run.undone_by then
    add({ { "↶ Undone", "OdWarning" } })
  end
end

---The plan itself shows what these do.
local function only_plans(block)
  local name = block.type == "tool-call" and block.name or ""
  local is_planner = name:lower():find("^todo") or name:find("^Task%u%l+$")
  return is_planner and not (block.result and not block.result.ok)
end

local tight = { ["tool-call"] = true, permission = true, thinking = true }

---@param run od.Run
---@return od.Line[]
local function lines_of(run)
  local lines = {}
  local function add(chunks, place)
    table.insert(lines, { chunks = chunks, run = run, place = place })
  end
  marked(add, "›", "OdBrief", run.brief ~= "" and run.brief or "…")
  local about = text.dotted(run.agent, run.model, run.mode ~= "design" and run.mode, run.subject)
  if about ~= "" then
    add({ { "  " .. text.line(about), "OdMuted" } })
  end
  local previous
  for _, block in ipairs(run.blocks) do
    if blocks[block.type] and (block.text or "."):find("%S") and not only_plans(block) then
      if not (tight[previous] and tight[block.type]) then
        add({})
      end
      blocks[block.type](add, block, run)
      previous = block.type
    end
  end
  if run.plan and #run.plan > 0 then
    plan(add, run)
  end
  if not (run.client or run.status == "starting") then
    ending(add, run)
  end
  return lines
end

---A run that has ended is drawn once, so a long conversation streams as fast as a short one.
---@type table<od.Run, { done: table, undone_by: string?, lines: od.Line[] }>
local drawn = setmetatable({}, { __mode = "k" })

---@param run od.Run
local function remembered(run)
  local last = drawn[run]
  if not (last and run.done and last.done == run.done and last.undone_by == run.undone_by) then
    last = { done = run.done, undone_by = run.undone_by, lines = lines_of(run) }
    drawn[run] = last
  end
  return last.lines
end

---@param run? od.Run The latest.
---@param question? od.Question
---@return string[] # Subcommands.
local function next_steps(run, question)
  if question then
    return { "answer", run and run.client and "stop" or nil }
  elseif run and (run.client or run.status == "starting") then
    return { "stop", run.client and "reply" or nil }
  elseif not (run and run.conversation.id) then
    return { "design", "history" }
  elseif run.status == "needs-input" then
    return { "answer", "reply", "design" }
  elseif run.undone_by then
    return { "reply", "design", "diff", "redo" }
  elseif run.id and not (run.done and #run.done.files + #run.done.deleted == 0) then
    return { "reply", "design", "diff", "undo", "preview" }
  end
  return { "reply", "design" }
end

local keys = { design = "n", history = "H", redo = "U" }

---From another window a key would edit the page, so the subcommands are named instead.
---@param names string[]
---@param has_focus boolean
---@return od.Chunk[]
local function hints(names, has_focus)
  local chunks = has_focus and {} or { { require("od.say").command(""), "OdMuted" } }
  for _, name in ipairs(names) do
    local is_new = name == "design" and vim.list_contains(names, "reply")
    if has_focus then
      table.insert(chunks, { keys[name] or name:sub(1, 1), "OdKey" })
      table.insert(chunks, { " " .. (is_new and "new" or name) .. "  ", "OdMuted" })
    elseif name ~= "redo" then
      table.insert(chunks, { #chunks > 1 and " | " or "", "OdMuted" })
      table.insert(chunks, { name, "OdKey" })
      table.insert(chunks, { is_new and " (new)" or "", "OdMuted" })
    end
  end
  return chunks
end

---@param conversation? od.Conversation
---@param question? od.Question
---@param has_focus boolean
---@return od.Line[]
function M.lines(conversation, question, has_focus)
  local lines, runs = {}, conversation and conversation.runs or {}
  local function add(chunks)
    table.insert(lines, { chunks = chunks })
  end
  for _, run in ipairs(runs) do
    vim.list_extend(lines, remembered(run))
    add({})
  end
  local latest = runs[#runs]
  if question then
    marked(add, "?", "OdQuestion", question.text)
    add({})
  elseif not latest then
    add({ { "Say what to make, and your agent designs it here.", "OdMuted" } })
    add({})
  elseif latest.client or latest.status == "starting" then
    add({ { latest.client and "● Working…" or "● Starting…", "OdActive" } })
    add({})
  end
  add(hints(next_steps(latest, question), has_focus))
  return lines
end

return M
