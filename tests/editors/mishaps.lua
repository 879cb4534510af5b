local nvim = dofile(vim.fs.dirname(arg[0]) .. "/screen.lua")

local project = "é 50% #1"
local function edit(path)
  nvim.command("edit " .. vim.fn.fnameescape(path))
  nvim.eventually("vim.fn.expand('%:.')", path)
end
local function dismiss(words)
  nvim.see(words, "q close")
  nvim.keys("q")
end

for said, meant in pairs({
  ["Pass --force to replace it, or --out to write"] = "Pass force=true to replace it, or out= to write",
  ["`od-lsp runs undo 3f` takes it back"] = "`:Od undo 3f` takes it back",
  ["`od-lsp runs list --all` has any"] = "`:Od runs all=true` has any",
  ["Leave out --out, or pass --mode design."] = "Leave out out=, or pass mode=design.",
  ["run `od-lsp trust` there"] = "run `:Od trust` there",
  ["od-lsp preview stopped: --accent in a--out"] = "od-lsp preview stopped: --accent in a--out",
}) do
  nvim.equal(require("od.wording").for_editor(said), meant)
end

-- A brief outlasts a refusal, another project's, and the editor.
nvim.start({ arguments = { "--cmd", "let g:od = {'split': 'sideways'}", project .. "/app.js" } })
nvim.command("Od design template=nonesuch")
nvim.keys("ASK-FIRST<Esc>:write<CR>")
nvim.see("has not been sent")
nvim.keys("<CR>")
nvim.see("Not started", ":Od library", "Your brief is kept")
edit("other/app.js")
nvim.command("Od design")
nvim.keys("Another<Esc>")
nvim.eventually("vim.fn.getline(1, '$')", { "Another" })
nvim.command("checkhealth od")
nvim.see('takes no split = "sideways"')
nvim.quit()

local settings = "let g:od = {'split': 'left', 'auto_open': 0}"
nvim.start({ arguments = { "--cmd", settings, project .. "/app.js" } })
nvim.keys("A by hand<Esc>")
nvim.command("1Od design Shorter")
nvim.see("Save these lines first.")
nvim.command("Od design yes=true")
nvim.see("ASK-FIRST")
nvim.keys("<CR>")
nvim.see("app.js has changed on disk")
nvim.equal(nvim.lua("return { vim.fn.getline(1), vim.fn.winnr('$') }"), { "saved by hand", 1 })
nvim.command("edit!")

-- However long the pause, keys meant for a file grant nothing.
vim.wait(2200)
vim.fn.writefile({}, "go")
nvim.see("asks for a permission", "rm --force a")
nvim.equal(nvim.lua("return vim.fn.bufwinnr('od://transcript')"), 1)
nvim.keys("02yl<CR>")
nvim.eventually("vim.fn.getreg()", "wr")

-- Nothing said in one project reaches the other's agent.
edit("other/app.js")
nvim.command("Od reply Use teal")
nvim.see("There is no conversation here yet")
nvim.command("Od stop")
nvim.see("No run is going on here")
nvim.equal(nvim.lua("return require('od').statusline()"), "od: waiting for your answer")

-- After a crash, the next server is the page's own, and knows of its unsaved text.
edit(project .. "/index.html")
nvim.eventually("#vim.lsp.get_clients({ bufnr = 0 })", 1)
nvim.lua([[
  _G.notify, vim.notify = vim.notify, function() end -- Neovim's own word of the crash is long
  for _, child in ipairs(vim.api.nvim_get_proc_children(vim.fn.getpid())) do
    vim.uv.kill(child, "sigkill")
  end
]])
nvim.see("od-lsp stopped during the run")
nvim.eventually("#vim.lsp.get_clients()", 0)
nvim.lua("vim.notify = _G.notify")
nvim.keys("A!<Esc>:set readonly<CR>")
nvim.command("Od design Shorter")
nvim.see("unsaved changes in index.html")
nvim.pick("Save and run")
nvim.see("Not started", "did not save", "'readonly' option is set")
nvim.command("edit! | Od undo yes=true")
nvim.see("1 file restored")

nvim.command("Od brand")
dismiss('":Od brand-init"')
nvim.command("Od brand-extract")
nvim.see("Wrote DESIGN.md")
nvim.command("Od brand")
dismiss("Read from DESIGN.md")
nvim.command("Od brand-extract")
nvim.offered("Replace")
nvim.keys("<Esc>")
nvim.see("Nothing was written.")
nvim.command("Od brand-diff %")
dismiss("No differences.")
nvim.command("Od library-add my\\ skill")
nvim.see("Added skill tides")
nvim.finish()
