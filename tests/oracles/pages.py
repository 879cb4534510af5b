"""Small pages that between them use each part of the cascade."""

CASCADE = """<!doctype html><html lang=en data-theme=sea><head>
<style>
@import "layered.css" layer(kit) supports(display: grid) screen;
@layer reset, kit, page;
@property --size { syntax: "<length>"; inherits: false; initial-value: 13px }
:root { --ink: #123; --hue: 200; --gap: 4px; --loop: var(--pool); --pool: var(--loop); font-size: 112.5% }
[data-theme=sea] { --ink: oklch(35% 0.08 var(--hue)) }
@layer page { h1 { color: red; font-weight: 300 !important } }
@layer reset { h1 { font-weight: 900 !important } #top { color: blue } }
body { color: var(--ink); font: italic 500 1rem/1.4 serif; letter-spacing: .01em }
.card {
  background: url(none.png) center / cover no-repeat color-mix(in oklab, var(--ink) 20%, white);
  border-start-start-radius: calc(var(--gap) * 3);
  --size: 30px;
  & > p { font-size: clamp(12px, 1.5vw + .2rem, 2em); line-height: 150% }
  .tag & { color: red }
  @media (width >= 60em) { font-weight: bolder }
}
.card p span { font-size: var(--size); color: var(--loop, hwb(120 10% 40%)) }
.card:has(> em) em { color: rgb(from currentcolor g r b / 50%); font-size: smaller }
li:nth-child(2 of .a) { color: lab(40 30 -20) } li:not(.a, .b) { color: color(display-p3 .2 .4 .3) }
:where(ul) :is(li, dd) + li { letter-spacing: calc(1px + .1em); border-radius: 50% }
.night { color-scheme: dark; color: light-dark(red, hsl(from lime h 50% calc(l + 10))) }
.mix { color: color-mix(in hsl longer hue, red, blue 30%); background: color-mix(in oklch, gold 40%, transparent) }
.mix b { color: color-mix(in srgb, currentcolor 20%, black 20%); background: inherit }
.reset { all: unset; background: -moz-linear-gradient(red, blue) }
@supports not (display: grid) { p { color: red } }
@supports (display: grid) and (not (-moz-appearance: none)) { code { font-weight: lighter } }
@media (hover: hover) and (min-height: 400px) { small { color: teal } }
@media print, (prefers-reduced-motion: reduce) { small { color: red } }
@scope (.night) { a { font-weight: 800 } }
</style></head><body>
<h1 id=top>Tides</h1><h2>Ferries <small>daily</small></h2>
<div class=card><p>One <span>two</span> <code>three</code></p><em>four</em></div>
<ul><li class=a>a<li class=b>b<li class=a>c<li>d</ul>
<div class=night><a href=/>link</a><button>Go</button><input value=x><mark>m</mark></div>
<p class=mix>Mixed <b>bold</b></p><button class=reset>Plain</button><textarea>t</textarea>
<table><tr><th>h<td style="font-size: 2em; line-height: 2"><sup>s</sup></table>
<svg><text font-size=11 fill=red>label</text></svg>
"""

LAYERED = "h2 { color: green; letter-spacing: 2px } h1 { color: green }"

CONTRAST = """<!doctype html><html lang=en><style>
body { background: #fafafa } div { padding: 8px }
.dim { opacity: .55 } .dark { background: #1b2430; color: #fff } .wash { background: #ffffff30 }
</style><body>
<p style="color: #737373">Just short</p><p style="color: #727272">Just enough</p>
<h1 style="color: #919191">Large enough</h1><h1 style="color: #939393">Large and short</h1>
<p style="color: #888; font: bold 19px serif">Bold</p><p style="color: #888; font: 19px serif">Not bold</p>
<div class=dim><p>Half seen</p><div class=dim><p>Half again</p></div></div>
<div class=dark><p style="color: #ffffff70">Faint</p><p style="color: #ffffffb0">Firm</p>
<div class=wash><p style="color: #9aa4b0">On a wash</p></div><a href=/>A default link</a></div>
<button style="color: #999">Book</button><button style="color: #999" disabled>Sold out</button>
"""
