-- What the user does before neovim.py takes its picture.
local root, theme, out = unpack(arg)
local nvim = dofile(root .. "/tests/editors/screen.lua")

local init = vim.env.HOME .. "/init.lua"
vim.fn.writefile({
  ("vim.opt.runtimepath:append(%q)"):format(root .. "/editors/neovim"),
  'vim.lsp.enable("od_lsp")',
  -- A message's first clause, without its advice.
  "local function format(found) return (found.message:gsub('[.,] .*', '.')) end",
  "vim.diagnostic.config({ virtual_lines = { format = format } })",
  "vim.o.statusline = ' %t'",
  "vim.cmd('set number nowrap termguicolors background=" .. theme .. "')",
}, init)

nvim.start({ arguments = { "index.html" }, width = 144, height = 37 })
nvim.command("Od design file=% Rewrite the hero for our winter timetable")
nvim.pick("Trust")
nvim.pick("Accept these defaults")
nvim.see("✓ Done")
nvim.keys("9Gzt")
nvim.command("belowright 17split styles.css")
nvim.keys("17Gzt")
nvim.eventually("#vim.diagnostic.get(0) > 0", true)
nvim.command("echo")
vim.wait(1000)
nvim.save(out)
nvim.quit()
