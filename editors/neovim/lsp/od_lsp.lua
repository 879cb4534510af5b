---@type vim.lsp.Config
return {
  cmd = { "od-lsp", "serve" },
  filetypes = { "html", "css", "svg", "markdown", "toml" },
  root_markers = { "od.toml", ".git", "DESIGN.md" },
}
