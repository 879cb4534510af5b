import pytest

from od_lsp.tailwind.setup import Setup
from od_lsp.workspace.files import Files
from od_lsp.workspace.tailwind import find_tailwind

ENTRY = '@import "tailwindcss";'


def package(version):
    return f'{{"devDependencies": {{"tailwindcss": "{version}"}}}}'


def find(root, files, inputs=None):
    for name, text in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text)
    return find_tailwind(Files(), root, root / "web/page.tsx", {} if inputs is None else inputs)


@pytest.mark.parametrize(
    ("files", "setup"),
    [
        ({}, None),
        ({"package.json": '{"description": "no tailwindcss"'}, None),
        ({"package.json": package("^3.4"), "web/package.json": "{}"}, None),
        ({"package.json": package("^3.4")}, Setup(3)),
        ({"package.json": '{"dependencies": {"@tailwindcss/vite": "latest"}}'}, Setup(4)),
        ({"web/tailwind.config.ts": "near", "tailwind.config.js": "far"}, Setup(3, "near")),
        (
            {"package.json": package("catalog:"), "src/index.css": "@tailwind base;"},
            Setup(3, css=("@tailwind base;",)),
        ),
        (
            {"package.json": package("4"), "tailwind.config.js": "unused", "src/index.css": ENTRY},
            Setup(4, css=(ENTRY,)),
        ),
    ],
)
def test_the_nearest_evidence_decides(tmp_path, files, setup):
    found = find(tmp_path, files)
    assert (found and found.setup) == setup


def test_the_entry_sheet_brings_its_imports_and_config(tmp_path):
    entry = f'{ENTRY} @import "./theme.css"; @config "../old.js"; /* @import "./not.css"; */'
    theme = '@import "./main.css";'
    files = {
        "package.json": package("^4"),
        "components.json": '{"tailwind": {"css": "ui/main.css"}}',
        "old.js": "old",
    }
    inputs = {}
    found = find(
        tmp_path, files | {"ui/main.css": entry, "ui/theme.css": theme, "ui/not.css": "a{}"}, inputs
    )
    assert found == (Setup(4, "old", (theme, entry)), tmp_path / "ui/main.css")
    assert inputs[tmp_path / "ui/theme.css"].text == theme
    assert inputs[tmp_path / "web/package.json"] is None


def test_nothing_outside_the_root_is_read(tmp_path):
    root = tmp_path / "site"
    root.mkdir()
    for name in ("tailwind.config.js", "outside.css"):
        (tmp_path / name).write_text("outside")
    (root / "tailwind.config.js").symlink_to(tmp_path / "tailwind.config.js")
    assert find(root, {}) is None
    entry = f'{ENTRY} @import "../outside.css";'
    assert find(root, {"package.json": package("4"), "input.css": entry}).setup.css == (entry,)
