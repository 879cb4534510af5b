// Runs the real compilers for tailwind.py: a JSON list of jobs in, a JSON list of sheets out.
const fs = require("fs");
const Module = require("module");
const path = require("path");
const vm = require("vm");

const modules = process.argv[2];
const load = Module.createRequire(path.join(modules, "index.js"));

// The forms plugin asks for `tailwindcss/colors` and the like, and is to get version 3's.
const resolve = Module._resolveFilename;
Module._resolveFilename = (name, parent, ...rest) => {
  const isForms = parent?.filename?.includes(path.join("@tailwindcss", "forms"));
  return resolve(isForms ? name.replace(/^tailwindcss\//, "tailwindcss3/") : name, parent, ...rest);
};

// A config comes from the corpus, so it runs in a context that holds nothing of Node's, and only
// its JSON leaves. Of its plugins, that keeps the names.
function evaluate(script) {
  const theme = load("tailwindcss3/resolveConfig")({}).theme;
  const data = { "tailwindcss/colors": theme.colors, "tailwindcss/defaultTheme": theme };
  const { code } = load("sucrase").transform(script, { transforms: ["typescript", "imports"] });
  const program = `
    var window = globalThis, tailwind = {}, module = { exports: {} }, exports = module.exports;
    var require = (name) => (${JSON.stringify(data)})[name]
      ?? Object.assign(() => name, { toJSON: () => name });
    ${code}
    ;JSON.stringify(tailwind.config ?? module.exports.default ?? module.exports)`;
  return JSON.parse(vm.runInNewContext(program, Object.create(null), { timeout: 2000 }));
}

function configOf(job) {
  const config = evaluate(job.config);
  const names = [...job.plugins, ...(config.plugins ?? [])];
  const hasForms = names.some((name) => /forms$/.test(name));
  return { ...config, content: [], plugins: hasForms ? [load("@tailwindcss/forms")] : [] };
}

async function version3(job) {
  const config = { ...configOf(job), content: [{ raw: job.classes.join("\n"), extension: "txt" }] };
  const start = "@tailwind base; @tailwind components; @tailwind utilities;";
  const css = job.css.includes("@tailwind ") ? job.css : start + job.css;
  const processor = load("postcss")([load("tailwindcss3")(config)]);
  return (await processor.process(css, { from: undefined })).css;
}

async function version4(job) {
  const start = /@import\s+["']tailwindcss/.test(job.css) ? "" : '@import "tailwindcss";';
  const hasConfig = job.config || job.plugins.length;
  const sheet = (name) => (name === "tailwindcss" ? "tailwindcss/index.css" : name);
  const compiler = await load("tailwindcss").compile(
    start + job.css + (hasConfig ? '@config "config";' : ""),
    {
      loadModule: async (name, base, kind) => ({
        base,
        module: kind === "config" ? configOf(job) : load(name),
      }),
      loadStylesheet: async (name, base) => ({
        base,
        content: name.startsWith("tailwindcss")
          ? fs.readFileSync(path.join(modules, sheet(name)), "utf8")
          : "",
      }),
    },
  );
  return compiler.build(job.classes);
}

(async () => {
  const sheets = [];
  for (const job of JSON.parse(fs.readFileSync(0, "utf8"))) {
    sheets.push(await (job.version === 3 ? version3 : version4)(job));
  }
  process.stdout.write(JSON.stringify(sheets));
})();
