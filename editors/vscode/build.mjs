import { build } from "esbuild";

const shared = { bundle: true, minify: true, outdir: "dist", logLevel: "warning" };

await Promise.all([
  build({
    ...shared,
    entryPoints: { extension: "src/extension.ts" },
    platform: "node",
    target: "node20",
    external: ["vscode"],
  }),
  build({
    ...shared,
    entryPoints: [
      { in: "src/webview/main.ts", out: "webview" },
      { in: "src/webview/main.css", out: "webview" },
    ],
    target: "chrome132",
    loader: { ".ttf": "file" },
    assetNames: "[name]",
  }),
]);
