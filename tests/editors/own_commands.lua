local nvim = dofile(vim.fs.dirname(arg[0]) .. "/screen.lua")

local init = vim.env.HOME .. "/own.lua"
local own = [[
local function od(name, arguments)
  local client = assert(vim.lsp.get_clients({ name = "od_lsp" })[1], "open a page first")
  client:exec_cmd({ title = name, command = "od." .. name, arguments = { arguments } })
end
vim.api.nvim_create_user_command("Design", function(call) od("generate", { brief = call.args }) end, { nargs = "+" })
vim.api.nvim_create_user_command("Od", function(call) od(call.args) end, { nargs = 1, desc = "Mine" })
vim.api.nvim_create_autocmd("LspProgress", { callback = function()
  vim.api.nvim_echo({ { vim.fn.strcharpart(vim.lsp.status(), 0, vim.v.echospace) } }, false, {})
end })
]]
vim.fn.writefile(
  vim.list_extend(vim.fn.readfile(vim.env.HOME .. "/init.lua"), vim.split(own, "\n")),
  init
)

nvim.start({ init = init, arguments = { "index.html" } })
nvim.eventually("#vim.lsp.get_clients()", 1)
assert(nvim.lua("return vim.fn.execute('command Od')"):find("Mine"))
nvim.command("Design A page for our fares")
nvim.pick("Trust")
nvim.see("› A page for our fares", "✓ Done")
nvim.equal(nvim.lines("%"), { "<p>Fares" })
nvim.command("Od diffRun")
nvim.see("+<p>Fares")
nvim.keys("q")
nvim.command("Od undoRun")
nvim.see("↶ Undone")
nvim.equal(nvim.lines("index.html"), { "<p>Saved" })
nvim.command("OdLsp send hello")
nvim.see(":OdLsp reply")
nvim.finish()
