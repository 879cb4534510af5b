-- Everything that :Od does, as data.
local M = {}

---A fixed list; "text", "names", "number", "flag", "file", "files", "dir" or "address"; or the
---name of a list in od.values.
---@alias od.Kind string|string[]

---@class od.Subcommand
---@field name string
---@field summary string
---@field command? string The server's, without `od.`. It works as a name too.
---@field options? table<string, od.Kind> By the server's names.
---@field bare? string The option that a word with no `name=` gives.
---@field words? string The option that takes the rest of the line, as typed.
---@field needs? string What to ask for, if the bare option is not given.
---@field takes_range? boolean
---@field action? [string, string] A module and its function. By default, the command is just sent.

local kinds = { "design-system", "template", "skill", "direction", "craft" }
local brief = {
  agent = "agents",
  model = "models",
  effort = "efforts",
  mode = { "design", "plan", "ask" },
  designSystem = "design-system",
  template = "template",
  skill = "skill",
  out = "file",
  file = "file",
  finding = "findings",
  attach = "files",
  promptFile = "file",
  questions = { "ask", "skip" },
  repairRounds = "number",
  locale = "text",
  sidecars = "flag",
  yes = "flag",
  conversation = "conversations",
  folder = "dir",
}
local one_run = { run = "runs", folder = "dir" }

---@type od.Subcommand[]
M.list = {
  {
    name = "design",
    summary = "Begin a new conversation with a brief",
    command = "generate",
    options = brief,
    words = "brief",
    takes_range = true,
    action = { "od.design", "begin" },
  },
  {
    name = "reply",
    summary = "Continue the conversation",
    options = brief,
    words = "brief",
    takes_range = true,
    action = { "od.design", "reply" },
  },
  { name = "answer", summary = "Answer the waiting question", action = { "od.design", "answer" } },
  {
    name = "send",
    summary = "Pass a message to the agent at work",
    command = "send",
    words = "text",
    action = { "od.design", "send" },
  },
  { name = "stop", summary = "Stop the run", command = "cancel", action = { "od.design", "stop" } },
  {
    name = "choose",
    summary = "Choose the agent, model, design system or template",
    action = { "od.choices", "choose" },
  },
  { name = "transcript", summary = "Go to the transcript", action = { "od.transcript", "focus" } },
  {
    name = "history",
    summary = "Go back to an earlier conversation",
    command = "showConversation",
    options = { conversation = "conversations" },
    bare = "conversation",
    action = { "od.history", "open" },
  },
  {
    name = "preview",
    summary = "Open the page in the browser, live",
    command = "preview",
    options = { path = "file", open = "flag" },
    bare = "path",
    action = { "od.results", "preview" },
  },
  {
    name = "preview-stop",
    summary = "Stop serving the preview",
    command = "stopPreview",
  },
  {
    name = "diff",
    summary = "Compare a run's files side by side",
    command = "diffRun",
    options = one_run,
    bare = "run",
    action = { "od.diff", "side_by_side" },
  },
  {
    name = "patch",
    summary = "Show a run's changes as a unified diff",
    options = one_run,
    bare = "run",
    action = { "od.diff", "unified" },
  },
  {
    name = "undo",
    summary = "Take a run back",
    command = "undoRun",
    options = { run = "runs", folder = "dir", keepEdits = "flag", yes = "flag" },
    bare = "run",
    action = { "od.results", "undo" },
  },
  {
    name = "runs",
    summary = "List the runs",
    command = "listRuns",
    options = { all = "flag", folder = "dir" },
  },
  {
    name = "show",
    summary = "Show how a run ended",
    command = "showRun",
    options = one_run,
    bare = "run",
  },
  {
    name = "replay",
    summary = "Play a run into the transcript again",
    command = "replayRun",
    options = one_run,
    bare = "run",
  },
  {
    name = "prompt",
    summary = "Show the prompt that a brief would send",
    command = "composePrompt",
    options = brief,
    words = "brief",
    takes_range = true,
    action = { "od.results", "prompt" },
  },
  {
    name = "lint",
    summary = "Lint every file, into the quickfix list",
    command = "lintWorkspace",
    action = { "od.results", "lint" },
  },
  {
    name = "uses",
    summary = "Go to a use of a token that this file defines",
    command = "showUses",
    options = { name = "text" },
    bare = "name",
    action = { "od.results", "uses" },
  },
  {
    name = "brand",
    summary = "Show the brand",
    command = "showBrand",
    options = { path = "file" },
    bare = "path",
  },
  {
    name = "brand-init",
    summary = "Start a brand from the library",
    command = "initBrand",
    options = { source = "sources", out = "dir", force = "flag" },
    bare = "source",
  },
  {
    name = "brand-extract",
    summary = "Draft a brand from the pages",
    command = "extractBrand",
    options = { paths = "files", out = "dir", force = "flag" },
    bare = "paths",
  },
  {
    name = "brand-export",
    summary = "Export the brand's tokens",
    command = "exportBrand",
    options = {
      to = { "css", "tailwind3", "tailwind4", "dtcg" },
      path = "file",
      out = "file",
      force = "flag",
    },
    bare = "to",
  },
  {
    name = "brand-diff",
    summary = "Compare the brand with another",
    command = "diffBrand",
    options = { old = "file", new = "file" },
    bare = "old",
  },
  {
    name = "library",
    summary = "List the library",
    command = "listLibrary",
    options = { kind = kinds, folder = "dir" },
    bare = "kind",
  },
  {
    name = "library-show",
    summary = "Show an entry of the library",
    command = "showLibrary",
    options = { id = "library", kind = kinds, folder = "dir" },
    bare = "id",
    needs = "Entry",
  },
  {
    name = "library-check",
    summary = "Check your own entries",
    command = "checkLibrary",
    options = { path = "file", folder = "dir" },
    bare = "path",
  },
  {
    name = "library-add",
    summary = "Add a folder or a repository to the library",
    command = "addToLibrary",
    options = {
      source = "address",
      ref = "text",
      subfolder = "text",
      only = "names",
      template = "flag",
      project = "flag",
      force = "flag",
      folder = "dir",
    },
    bare = "source",
    needs = "Folder or git address",
  },
  {
    name = "agents",
    summary = "List the agents that are installed",
    command = "listAgents",
    action = { "od.results", "agents" },
  },
  { name = "doctor", summary = "Check the set-up", command = "doctor" },
  {
    name = "trust",
    summary = "Let agents work in this folder",
    command = "trust",
    options = { folder = "dir", revoke = "flag" },
    bare = "folder",
    action = { "od.results", "trust" },
  },
}

---@param name string
---@return od.Subcommand?
function M.named(name)
  return vim.iter(M.list):find(function(subcommand)
    return subcommand.name == name or subcommand.command == name
  end)
end

return M
