import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from od_lsp.commands.registry import COMMANDS
from tests.support.forms import FERRY, tagged
from tests.support.relaying import call
from tests.support.site import ROOT, program


@pytest.fixture(params=["0.11", "0.12"])
def neovim(request, site):
    """Runs a script of this folder, set up as the README says."""
    nvim = program(f"nvim-{request.param}/bin/nvim")
    readme = re.search(r"```lua\n(.*?)```", (ROOT / "README.md").read_text("utf-8"), re.DOTALL)
    setup = site.home / "init.lua"
    setup.write_text(readme[1].replace("/path/to/od-lsp", str(ROOT)))

    def run(name):
        script = Path(__file__).with_name(name)
        path = os.pathsep.join([str(Path(sys.executable).parent), site.env["PATH"]])
        env = site.env | {"PATH": path}
        argv = site.isolated([nvim, "--clean", "-n", "--headless", "-u", setup, "-l", script])
        done = subprocess.run(argv, cwd=site.path, env=env, capture_output=True, text=True)
        # A prompt that nobody answers ends Neovim early, with status 0.
        assert "reached the end" in done.stdout, done.stderr

    return run


def test_diagnostic_quick_fix_and_diagnostic_gone(site, neovim):
    site.write("od.toml", "")
    site.write("a.css", "")
    site.write("shop/od.toml", 'brand = "tokens.json"')
    site.write("shop/tokens.json", '{"accent": {"$type": "color", "$value": "#b3360b"}}')
    site.write("shop/a.css", ":root { --accent: #b3360b }")
    site.write(
        "index.html",
        '<link rel="stylesheet" href="a.css">\r\n<p style="border-left: 4px solid">é\u2028\f</p>\r\n'
        "<h1>é 🚀 Fares</h1>\r\n",
    )
    neovim("quick_fix.lua")
    assert site.read("index.html").endswith("<h1>é Fares</h1>\r\n")


def test_definition_lens_and_rename(site, neovim):
    files = {
        "DESIGN.md": '---\r\nname: Harbour\r\ncolors:\r\n  primary: "#0b5fff"\r\n---\r\n',
        "index.html": '<!doctype html>\r\n<p title="é 🚢" style="color: var(--primary)">Tides</p>\r\n',
        "unopened.css": "/* 潮 */ a { color: var(--color-primary) }\n",
    }
    for name, text in files.items():
        site.write(name, text)
    neovim("navigation.lua")
    for name, text in files.items():
        assert site.read(name) == text.replace("primary", "sea")


def test_handing_a_finding_and_a_selection_to_the_agent(site, neovim):
    site.write("od.toml", "")
    site.write("shop/a.html", "<section>\n<h2>🚀 Fares</h2>\n<p>Hourly</p>\n</section>\n")
    site.use_scripted_agent(
        "text = open('shop/a.html').read()\n"
        "old, new = ('Hourly', 'Every hour') if 'Refine what is there' in prompt else ('🚀 ', '')\n"
        "write_with_tool('shop/a.html', text.replace(old, new)); finish()"
    )
    neovim("hand_over.lua")
    assert site.read("shop/a.html") == "<section>\n<h2>Fares</h2>\n<p>Every hour</p>\n</section>\n"


def test_save_run_and_undo(site, neovim):
    site.write("od.toml", "")
    site.write("index.html", "<p>Saved\n")
    site.use_scripted_agent(
        "write_with_tool('index.html', open('index.html').read() + '<p>Fares\\n'); finish()"
    )
    neovim("run.lua")
    assert site.read("index.html") == "<p>Typed\n"


def test_from_a_finding_through_a_real_run_to_its_undo(site, neovim):
    site.write("od.toml", "")
    site.write("index.html", "<h1>🚀 Fares</h1>\n")
    page = str(site / "index.html")
    steps = [
        {"text": "A few questions. " + tagged(*FERRY)},
        call("TaskCreate", subject="Draw the timetable", description="The page"),
        call("Read", file_path=page),
        call("Write", file_path=page, content="<h1>Winter fares</h1>\n"),
        call("TaskUpdate", taskId="1", status="completed"),
        {"text": "The page is ready."},
    ]
    site.use_real("claude", steps)
    neovim("journey.lua")
    assert "Who rides?: Commuters [value: daily], Hauliers" in json.dumps(site.model_requests())
    assert site.read("index.html") == "<h1>Fares</h1>\n"


def test_subcommands_options_and_completion(site, neovim):
    site.write("a page.html", "<h1>🚀 Fares</h1>\n<p>Hourly\n<p>Daily\n")
    known = {
        name: [field.alias for field in command.arguments.model_fields.values()]
        for name, command in COMMANDS.items()
    }
    site.write("../options.json", json.dumps(known))
    site.use_scripted_agent("write('../prompt.txt', prompt); say('Heard.'); finish()")
    neovim("command.lua")


def test_forms_and_permissions(site, neovim):
    others = [
        {"id": "port", "label": "Home port", "options": ["Oban", "Uig"], "required": True},
        {"id": "deck", "label": "Deck", "type": "select", "options": ["Upper", "Lower"]},
        {"id": "maps", "label": "Maps", "type": "file", "multiple": True},
        *(
            {"id": kind, "label": f"Its {kind}", "type": kind}
            for kind in "text range date time datetime-local color url email tel file".split()  # noqa: SIM905
        ),
    ]
    site.write("index.html", "<p>Fares\n")
    site.use_scripted_agent(
        f"FORMS = {[tagged(*FERRY), tagged(*others)]!r}\n"
        + """
_, opening, answers = prompt.rpartition('[form answers — ferry]\\n')
if opening:
    write('../heard.txt', answers)
elif 'Anything else? Dogs ride free' in prompt:
    say('Heard of the dogs.')
elif 'RIDERS' in prompt or 'EVERY-TYPE' in prompt:
    say(FORMS['EVERY-TYPE' in prompt])
else:
    say('Ready.')
    while not os.path.exists('../go'):
        time.sleep(0.02)
    os.remove('../go')
    request = {'subtype': 'can_use_tool', 'tool_name': 'Bash', 'input': {'command': 'make tides'}}
    send(type='control_request', request_id='1', request=request)
    say('Told to ' + json.loads(sys.stdin.readline())['response']['response']['behavior'])
finish()
"""
    )
    neovim("questions.lua")


def test_the_transcript_reloads_diffs_and_history(site, neovim):
    site.write("od.toml", "repair-rounds = 1")
    for name in ("index.html", "typed.html", "old.html"):
        site.write(name, "<p>Saved\n")
    site.use_scripted_agent(
        r"""
def wait(name):
    while not os.path.exists('../' + name):
        time.sleep(0.02)
def plan(*statuses):
    todos = [{'content': f'Step {n} %{{1+1}}', 'status': s} for n, s in enumerate(statuses, 1)]
    call = {'type': 'tool_use', 'id': 'p', 'name': 'TodoWrite', 'input': {'todos': todos}}
    send(type='assistant', message={'content': [call]})
    send(type='user', message={'content': [{'type': 'tool_result', 'tool_use_id': 'p'}]})
if 'LINGER' in prompt:
    say('Listening.')
    say('You said: ' + hear())
    hang()
elif 'PERFORM' in prompt and not os.path.exists('../second'):
    plan('completed', 'in_progress', 'pending', 'pending')
    say('vim: set tabstop=3:\r\nbell\a nul\0 \x1b[31mred\n' + ''.join(f'Line {n}\n' for n in range(60)))
    wait('first')
    for name in ('index.html', 'typed.html', 'new.html'):
        write_with_tool(name, '<p>Written\n<h2>é 🚀 Fares</h2>\n')
    os.remove('old.html')
    wait('second')
    plan(*['completed'] * 4)
finish()
"""
    )
    neovim("transcript.lua")


def test_two_projects_a_kept_brief_and_a_crash(site, neovim):
    for project in ("é 50% #1", "other"):
        site.write(f"{project}/od.toml", "")
        site.write(f"{project}/index.html", "<style>a { color: #b3360b }</style><a>Saved</a>\n")
        site.write(f"{project}/app.js", "saved\n")
    site.write("my skill/SKILL.md", "---\nname: tides\ndescription: Tide tables\n---\nDraw.\n")
    site.use_scripted_agent(
        """
write_with_tool('app.js', 'written\\n')
if 'ASK-FIRST' in prompt:
    while not os.path.exists('../go'):
        time.sleep(0.02)
    request = {'subtype': 'can_use_tool', 'tool_name': 'Bash', 'input': {'command': 'rm --force a'}}
    send(type='control_request', request_id='1', request=request)
    sys.stdin.readline()
finish()
"""
    )
    neovim("mishaps.lua")
    assert site.read("other/app.js") == site.read("é 50% #1/app.js") == "saved\n"


def test_commands_of_the_users_own_still_work(site, neovim):
    site.write("index.html", "<p>Saved\n")
    site.use_scripted_agent("write_with_tool('index.html', '<p>Fares\\n'); finish()")
    neovim("own_commands.lua")
