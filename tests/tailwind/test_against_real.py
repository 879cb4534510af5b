import shutil

import pytest

from benchmarks.tailwind import Job, compare, offline_page
from od_lsp.tailwind.setup import Setup
from tests.support.site import program

LISTS = """
p-4 px-2 pl-1 -mt-3 mx-auto ms-2 gap-x-1.5 inset-0 -top-1/2 z-10 -z-10
px-2 p-10 p-2 m-px w-2/3 h-screen size-8 min-h-[50vh] max-w-prose max-w-screen-md max-w-2xl aspect-video
text-sm leading-6 font-semibold tracking-widest uppercase italic text-center underline decoration-red-500
text-lg/7 text-[13px] -tracking-wide font-mono font-['Open_Sans'] font-[550] hyphens-auto whitespace-pre
text-red-500 text-blue-500 bg-white/10 bg-[#123456]/[0.3] fill-current stroke-gray-400 opacity-70
text-[color:var(--ink)] text-[length:2em] bg-[rgba(1,2,3,0.5)] border-[3px] border-[red] w-[calc(100%-2rem-1px)]
bg-black bg-opacity-50 hover:bg-white text-white text-opacity-75 border border-red-500 border-opacity-20
md:text-xl lg:text-2xl hover:text-xs dark:text-3xl max-md:hidden min-[900px]:flex sm:flex-col
dark:bg-gray-900 md:bg-red-100 hover:bg-blue-100 focus:bg-green-100 group-hover:bg-pink-100 dark:hover:bg-black
group-hover/card:text-red-500 peer-checked:block first:pt-0 last:pb-2 odd:bg-gray-50 motion-safe:animate-spin print:hidden
aria-[busy=true]:p-1 data-[open]:p-2 has-[p]:p-3 supports-[display:grid]:grid *:p-1 [&_svg]:size-4 [&>p]:mt-2 hover:[&>p]:mt-4
bg-gradient-to-br from-indigo-500 from-10% via-purple-500/50 to-pink-500 to-90% bg-clip-text text-transparent
bg-gradient-to-r from-red-500 to-blue-500 hover:from-green-500
bg-linear-45 bg-radial bg-conic-90 bg-linear-to-r/srgb bg-radial-[at_top] from-red-500
mbs-2 pbe-1 border-bs-2 inset-s-2 h-lh w-dvh
bg-[radial-gradient(red,blue)] bg-cover bg-[length:4px_4px] bg-no-repeat
shadow-lg shadow-indigo-500/40 hover:shadow-xl ring-2 ring-white/20 ring-offset-2 ring-offset-black
shadow shadow-sm shadow-inner shadow-none shadow-[0_0_20px_rgba(0,0,255,0.4)] ring ring-inset
ring-1 ring-black ring-opacity-5 inset-shadow-sm text-shadow-lg shadow-md/20
blur-3xl drop-shadow-md grayscale backdrop-blur backdrop-saturate-150 mix-blend-multiply
border border-l-4 border-x-2 border-dashed border-t-red-500 rounded rounded-t-xl rounded-tl-none rounded-s-sm rounded-full
space-y-4 -space-x-2 divide-y divide-gray-100 divide-dotted
outline outline-2 outline-offset-2 outline-blue-500 focus:outline-none focus-visible:outline-hidden
transition transition-colors duration-300 ease-in-out animate-pulse pointer-events-none
translate-x-2 -translate-y-1/2 hover:scale-105 rotate-3 skew-x-3
before:absolute before:content-['a_b'] after:block hover:after:w-full selection:bg-red-200 placeholder:text-gray-400 placeholder-red-300
sr-only focus:not-sr-only truncate line-clamp-2 overflow-x-auto invisible container block hidden flex
!p-1 p-8 m-1! m-8 [color:red] [--x:1px] bg-(--ink) w-[theme(spacing.4)] text-[theme(colors.red.500)] p-13 opacity-33 not-first:mt-1
"""
CONFIG = """
const colors = require("tailwindcss/colors");
module.exports = {
  darkMode: "class",
  theme: {
    container: { center: true, padding: "2rem" },
    extend: {
      colors: { brand: { DEFAULT: "#0b5fff", soft: "rgb(var(--soft) / <alpha-value>)" }, gray: colors.zinc, ink: "hsl(var(--ink))" },
      fontFamily: { sans: ["Inter", "sans-serif"] },
      fontSize: { hero: ["3rem", { lineHeight: "1.1", letterSpacing: "-0.02em", fontWeight: 700 }], sm: "13px" },
      borderRadius: { DEFAULT: "2px" },
      boxShadow: { glow: "0 0 20px rgba(0, 0, 255, 0.4)" },
      animation: { float: "float 3s ease-in-out infinite" },
    },
  },
  plugins: [require("@tailwindcss/forms")],
};
"""
THEME = """
@custom-variant dark (&:where(.dark, .dark *));
@theme { --color-brand: #0b5fff; --color-red-*: initial; --font-sans: Inter, sans-serif; --spacing: 3px;
  --text-hero: 3rem; --text-hero--line-height: 1.1; --text-sm: 13px; --breakpoint-md: 50rem; --shadow-glow: 0 0 20px blue }
@theme inline { --color-ink: hsl(var(--ink)) }
.dark { --color-white: #111; --radius-lg: 1px }
@utility card { padding: 1rem; &:hover { @apply bg-brand; } }
"""
ROOT = ":root { --soft: 1 2 3; --ink: 200 50% 20% }"
OWN = """
bg-brand text-brand-soft/50 border-ink/20 text-gray-500 bg-red-500 text-hero font-light rounded shadow-glow animate-float
text-sm p-4 container card md:p-2 dark:p-3 md:bg-brand-soft text-ink
dark:bg-white dark:rounded-lg text-white
"""


@pytest.fixture(scope="module")
def page():
    program("oracles/node_modules/@tailwindcss/forms")
    if not shutil.which("chromium"):
        pytest.skip("chromium is not on PATH")
    with offline_page() as page:
        yield page


@pytest.mark.parametrize(
    ("setup", "lists"),
    [
        (Setup(3), LISTS),
        (Setup(4), LISTS),
        (Setup(3, CONFIG, (ROOT,)), OWN + "dark:text-xl md:text-xs"),
        (Setup(4, css=(THEME, ROOT)), OWN),
        (
            Setup(3, "tailwind.config = {prefix: 'tw-', important: true}"),
            "p-1 -tw-m-2 group-hover:tw-p-2 md:!tw-p-3",
        ),
        (Setup(4, css=('@import "tailwindcss" prefix(tw);',)), "p-1 tw:-m-2 tw:md:p-3!"),
    ],
    ids=["3", "4", "config", "theme", "prefix-3", "prefix-4"],
)
def test_computed_styles_equal_the_real_compilers(page, setup, lists):
    results = compare(page, [Job(setup, tuple(lists.strip().splitlines()))])
    assert any(kind == "classes" for kind, _ in results)
    differences = {name: difference for (_, name), difference in results.items() if difference}
    if setup.config == CONFIG:
        assert differences.pop("select").startswith("background-image")  # the forms plugin's arrow
    assert differences == {}
