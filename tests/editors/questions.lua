local nvim = dofile(vim.fs.dirname(arg[0]) .. "/screen.lua")

local function heard()
  nvim.await("the answers", function()
    return vim.fn.filereadable("../heard.txt") == 1
  end)
  nvim.eventually("require('od').statusline()", "")
  local lines = vim.tbl_filter(function(line)
    return vim.startswith(line, "- ")
  end, vim.fn.readfile("../heard.txt"))
  os.remove("../heard.txt")
  return lines
end

nvim.start({ arguments = { "index.html" } })
nvim.command("Od design RIDERS")
nvim.pick("Trust")
nvim.pick("Go through")
nvim.pick("In your own words")
nvim.type_in("Who rides?", "Cyclists")
nvim.pick("[ ] Tourists")
nvim.see("2 at most")
nvim.pick("Done")
nvim.pick("( ) Timetable")
nvim.pick("( ) No")
nvim.type_in("Routes (1 to 9)", "12")
nvim.type_in("Anything else?", "100% | fine")
nvim.pick("Send these answers")
nvim.see('It takes a number from 1 to 9, and got "12"')

-- Left for later, with nothing to type twice.
nvim.pick("Answer later")
nvim.see("Left for your answers")
nvim.command("Od answer")
nvim.pick("Routes")
nvim.type_in("Routes", "4")
nvim.pick("Send these answers")
nvim.equal(heard(), {
  "- Who rides?: Commuters [value: daily], Cyclists",
  "- Which look?: Timetable [value: timetable]",
  "- Show fares?: No [value: false]",
  "- Routes: 4",
  "- Anything else?: 100% | fine",
})

-- What is typed in a page is never an answer, nor is what follows a pause.
nvim.command("Od design A command")
nvim.see("Ready.")
nvim.keys("o")
vim.fn.writefile({}, "../go")
nvim.see("? Claude Code asks to use")
nvim.keys("2<CR>1<Esc>")
vim.wait(2500)
nvim.keys("a!<Esc>")
nvim.eventually("vim.fn.getline(1, '$')", { "<p>Fares", "2", "1!" })
nvim.equal(nvim.lua("return require('od').statusline()"), "od: waiting for your answer")
nvim.command("silent write | Od answer")
nvim.equal(nvim.offered("Deny"), "1")
nvim.pick("Allow once")
nvim.see("✓ Allowed", "Told to allow", "Done")

-- Stopping the run closes its question.
nvim.command("Od design A command")
nvim.see("● Working")
vim.fn.writefile({}, "../go")
nvim.see("The agent asks for a permission")
nvim.command("Od answer")
nvim.offered("Allow once")
nvim.lua("require('od').command('stop')")
nvim.see("Stopped")
nvim.eventually("vim.fn.mode()", "n")

-- What was entered outlasts the server, and goes as a reply.
nvim.command("Od design RIDERS")
nvim.pick("Anything else?")
nvim.type_in("Anything else?", "Dogs ride free")
nvim.offered("Send these answers")
nvim.lua("_G.notify, vim.notify = vim.notify, function() end") -- Neovim's own word of the crash is long
nvim.lua("vim.uv.kill(vim.api.nvim_get_proc_children(vim.fn.getpid())[1], 'sigkill')")
nvim.see("✗ Failed", ":Od answer | reply")
nvim.lua("vim.notify = _G.notify")
nvim.command("Od answer")
nvim.pick("Send these answers")
nvim.see("Heard of the dogs.", "✓ Done")

-- Pickers that return at once, and call back later.
nvim.lua([[
  _G.script = {}
  function vim.ui.select(items, options, choose)
    assert(not options.prompt:find("\n"))
    local wanted = table.remove(_G.script, 1)
    local item = vim.iter(items):find(function(each)
      return wanted and vim.startswith(options.format_item(each), wanted)
    end)
    vim.defer_fn(function() choose(item) end, 5)
  end
  function vim.ui.input(_, confirm)
    vim.defer_fn(function() confirm(table.remove(_G.script, 1)) end, 5)
  end
]])
local function play(brief, script)
  nvim.lua("_G.script = ...", script)
  nvim.command("Od design " .. brief)
end

play("RIDERS", { "Accept these defaults" })
nvim.equal(
  vim.list_slice(heard(), 1, 2),
  { "- Who rides?: Commuters [value: daily]", "- Which look?: Harbour [value: harbour]" }
)

local typed = {
  "Ahoy",
  "2",
  "2031-01-02",
  "09:30",
  "2031-01-02 09:30",
  "teal",
  "ferry.test",
  "a@ferry.test",
  "555",
  "a.png",
}
local script =
  { "Accept", "( ) Uig", "Deck", "( ) Lower", "Go through", "In your own", "Mull", "Skip" }
vim.list_extend(script, { "Add a file", "a.svg", "Add a file", "b.svg", "Done" })
-- Accepting asks for the required answer, and then sends.
play("EVERY-TYPE", vim.list_slice(script, 1, 2))
nvim.equal(heard()[1], "- Home port: Uig")
play("EVERY-TYPE", vim.list_extend(vim.list_extend(vim.list_slice(script, 3), typed), { "Send" }))
nvim.equal(
  vim.tbl_map(function(line)
    return line:match(": (.*)")
  end, heard()),
  vim.list_extend({ "Mull", "(skipped)", "a.svg, b.svg" }, typed)
)

-- Closing the picker refuses.
play("A command", {})
vim.fn.writefile({}, "../go")
nvim.eventually("require('od').statusline()", "od: waiting for your answer")
nvim.command("Od answer")
nvim.see("✗ Denied", "Told to deny")
nvim.finish()
