---@type vim.lsp.Config
return {
  cmd = { "od-lsp", "serve" },
  filetypes = {
    "html",
    "htmlangular",
    "htmldjango",
    "css",
    "svg",
    "javascriptreact",
    "typescriptreact",
    "vue",
    "svelte",
    "astro",
    "markdown",
    "toml",
  },
  root_markers = { "od.toml", ".git", "DESIGN.md" },
}
