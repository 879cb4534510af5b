local nvim = dofile(vim.fs.dirname(arg[0]) .. "/screen.lua")

nvim.start({ arguments = { "index.html" } })
nvim.eventually("#vim.diagnostic.get(0)", 1)
nvim.keys("]d<C-w>d")
nvim.see("[emoji-icon]")
nvim.keys("gra")
nvim.pick("Remove")
nvim.eventually("vim.fn.getline(1)", "<h1>Fares</h1>")
nvim.eventually("#vim.diagnostic.get(0)", 0)

nvim.command("Od design A page for our winter fares")
nvim.pick("Trust")
nvim.pick("Save")
nvim.pick("Who rides?")
nvim.pick("[ ] Hauliers")
nvim.pick("Done")
nvim.pick("Send these answers")
nvim.see("Who rides? Commuters, Hauliers", "✓ Write index.html", "The page is ready.")
nvim.see("100%", "✓ Draw the timetable", "✓ Done · 1 file")
nvim.equal(nvim.lines("%"), { "<h1>Winter fares</h1>" })

nvim.lua(
  "vim.ui.open = function(address) vim.g.opened = address; return vim.system({ 'true' }) end"
)
nvim.command("Od preview")
nvim.see("Previewing index.html in your browser.")
local function fetch(address)
  local code = "import sys, urllib.request as r; print(r.urlopen(sys.argv[1]).read().decode())"
  local fetched = vim.system({ "python3", "-c", code, address }):wait()
  assert(fetched.code == 0, fetched.stderr)
  return fetched.stdout
end
local address = nvim.lua("return vim.g.opened")
assert(fetch(address):find("<script"))
local page = fetch(vim.json.decode(fetch(address .. "state")).frame.url)
assert(page:find(">Winter fares</h1>", 1, true), page)

nvim.lua("vim.ui.open = function() return vim.system({ 'false' }) end")
nvim.command("Od preview")
nvim.see("No browser opened", address)
nvim.keys("q")
nvim.command("Od preview-stop")
nvim.see("The preview has stopped.")

nvim.command("Od undo")
nvim.see("↶ Undone")
nvim.equal(nvim.lines("%"), { "<h1>Fares</h1>" })
nvim.finish()
