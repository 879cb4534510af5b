"""Real VS Code with the extension installed: code-server, driven through Chromium.

    with VSCode(site, install_extension(folder)) as code:
        code.open("index.html")
        code.command("od-lsp: Show Brand")

The editor, the server, its agents and the browser share one loopback-only network namespace. Give
the site its agent and its model's steps first. While you write a test, VSCODE_PATIENCE=15000 makes
it fail sooner.
"""

import json
import os
import re
import shlex
import shutil
import subprocess
import sys
from contextlib import ExitStack, suppress
from pathlib import Path
from urllib.parse import urlencode

import psutil
import pytest
from filelock import FileLock
from playwright.sync_api import TimeoutError as Timeout
from playwright.sync_api import expect, sync_playwright

from tests.support.site import ROOT, program

# In milliseconds. A busy machine takes a minute to show the first finding.
PATIENCE = int(os.environ.get("VSCODE_PATIENCE", 90_000))
_START = 180_000
_HOST = "127.0.0.1:8123"  # in a namespace of its own, so always free
_THEMES = {"light": "Light Modern", "dark": "Dark Modern"}
_SETTINGS = {
    "chat.disableAIFeatures": True,
    "editor.minimap.enabled": False,
    "extensions.ignoreRecommendations": True,
    "files.autoSave": "off",
    "git.enabled": False,
    "security.workspace.trust.startupPrompt": "never",
    "telemetry.telemetryLevel": "off",
    "workbench.colorTheme": _THEMES["dark"],
    "workbench.reduceMotion": "on",
    "workbench.secondarySideBar.defaultVisibility": "hidden",
    "workbench.startupEditor": "none",
    "workbench.tips.enabled": False,
    "workbench.welcomePage.walkthroughs.openOnInstall": False,
}
_READ_LINES = """lines => lines.sort((a, b) => a.offsetTop - b.offsetTop).map(line =>
  [...line.querySelectorAll("span > span:not(.colorpicker-color-decoration)")]
    .map(span => span.textContent).join(""))"""

expect.set_options(timeout=PATIENCE)


def _code_server(data, extensions):
    home = program("code-server").resolve()
    entry = home / "share/code-server/out/node/entry.js"
    folders = ("--user-data-dir", data, "--extensions-dir", extensions)
    return [str(part) for part in (home / "bin/node", entry, *folders)]


def install_extension(folder):
    """Builds the .vsix and installs it, once for all who name this folder."""
    extensions = folder / "extensions"
    argv = _code_server(folder / "data", extensions)
    with FileLock(ROOT / "editors/vscode/.build.lock"):
        if not (folder / "installed").exists():
            subprocess.run([sys.executable, ROOT / "scripts/vsix", folder / "od.vsix"], check=True)
            env = {"HOME": str(folder), "EXTENSIONS_GALLERY": "{}"}
            subprocess.run([*argv, "--install-extension", folder / "od.vsix"], env=env, check=True)
            (folder / "installed").touch()
    return extensions


class VSCode:
    def __init__(
        self,
        site,
        extensions,
        *,
        settings=(),
        trusted=True,
        on_path=True,
        size=(1440, 900),
        scale=1,
    ):
        """`on_path` puts the checkout's od-lsp in PATH. `scale` is the screen's pixel ratio."""
        self.site = site
        self.data = site.path.parent / "vscode"
        self.programs = site.path.parent / "bin"
        self._extensions, self._trusted = extensions, trusted
        self._screen = {"viewport": {"width": size[0], "height": size[1]}}
        self._screen["device_scale_factor"] = scale
        self._settings = {}
        self._write_settings("User", _SETTINGS)
        self.configure(dict(settings))
        self.programs.mkdir(exist_ok=True)
        if on_path:
            (self.programs / "od-lsp").symlink_to(Path(sys.executable).with_name("od-lsp"))

    def __enter__(self):
        chromium = shutil.which("chromium") or pytest.skip("chromium is not on PATH")
        if not self.site.isolated([]):
            pytest.skip("VS Code runs only in a network namespace, and unshare is not usable")
        with ExitStack() as stack:
            self._start_server(stack)
            playwright = stack.enter_context(sync_playwright())
            self._wait_for_server()
            browser = playwright.chromium.launch(executable_path=self._in_namespace(chromium))
            stack.callback(browser.close)
            self.page = browser.new_context(**self._screen).new_page()
            self.page.set_default_timeout(PATIENCE)
            self.page.goto(
                f"http://{_HOST}/?{urlencode({'folder': self.site.path})}", timeout=_START
            )
            self.page.locator(".activitybar [aria-label^=od-lsp]").first.wait_for(timeout=_START)
            self._stack = stack.pop_all()
        return self

    def __exit__(self, kind, *_):
        with self._stack:
            if kind:
                print(self.evidence("failure"))

    def _start_server(self, stack):
        extensions = self.data / "extensions"
        shutil.copytree(self._extensions, extensions)
        argv = [
            *_code_server(self.data, extensions),
            *("--auth", "none", "--bind-addr", _HOST, "--session-socket", "/tmp/session.sock"),
            *("--disable-telemetry", "--disable-update-check"),
            "--disable-getting-started-override",
            *["--disable-workspace-trust"] * self._trusted,
        ]
        env = self.site.env | {
            "PATH": f"{self.programs}{os.pathsep}{self.site.env['PATH']}",
            "EXTENSIONS_GALLERY": "{}",
            "VSCODE_CLI": "1",  # or it would take the variables of a login shell
        }
        log = stack.enter_context((self.data / "server.log").open("w"))
        streams = {"stdin": subprocess.DEVNULL, "stdout": log, "stderr": log}
        self._server = psutil.Popen(self.site.isolated(argv), cwd=self.data, env=env, **streams)
        stack.callback(self._end_processes)

    def _wait_for_server(self):
        log = self.data / "server.log"
        while "HTTP server listening" not in log.read_text():
            with suppress(psutil.TimeoutExpired):
                self._server.wait(0.1)
                raise AssertionError(f"code-server ended:\n{log.read_text()}")

    def _in_namespace(self, executable):
        """Playwright speaks to the browser through pipes, which cross namespaces."""
        enter = ["nsenter", f"--target={self._server.pid}", "--user", "--net"]
        command = shlex.join([*enter, "--preserve-credentials", executable])
        script = self.data / "chromium"
        script.write_text(f'#!/bin/sh\nexec {command} "$@"\n')
        script.chmod(0o755)
        return script

    def _end_processes(self):
        with suppress(psutil.NoSuchProcess):
            family = [self._server, *self._server.children(recursive=True)]
            for end in (psutil.Process.terminate, psutil.Process.kill):
                for process in family:
                    with suppress(psutil.NoSuchProcess):
                        end(process)
                _, family = psutil.wait_procs(family, timeout=3)

    @property
    def status(self):
        """The extension's item in the status bar."""
        return self.page.locator(".statusbar-item[id='od-lsp.od-lsp.status']")

    @property
    def editor(self):
        """The text editor of the active group."""
        return self.page.locator(
            ".editor-group-container.active .editor-instance .monaco-editor"
        ).first

    @property
    def picker(self):
        return self.page.locator(".quick-input-widget")

    def notification(self, text):
        return self.page.locator(".notification-toast", has_text=text)

    def tab(self, name):
        return self.page.locator(".tabs-container .tab", has_text=name)

    def text(self):
        """The lines that the active editor shows."""
        lines = self.editor.locator(".view-line").evaluate_all(_READ_LINES)
        return "\n".join(lines).replace("\xa0", " ")

    def wait_until(self, condition):
        """Unlike a sleep, it lets Playwright's events through."""
        for _ in range(PATIENCE // 100):
            if result := condition():
                return result
            self.page.wait_for_timeout(100)
        raise AssertionError("it never happened")

    def _row(self, label):
        name = self.page.locator(".label-name").get_by_text(re.compile(rf"^\s*{re.escape(label)}$"))
        return self.picker.locator(".monaco-list-row", has=name).first

    def _quick_open(self, typed, label):
        """A list is made once, and may lack what was still loading. So it is opened anew."""
        for is_last in [False] * (PATIENCE // 5000) + [True]:
            try:
                # Keys that are pressed in a webview reach the workbench late, or never.
                self.page.locator(".command-center-center").first.click(timeout=5000)
                self.picker.locator("input[type=text]").fill(typed, timeout=5000)
                self._row(label).click(timeout=5000)
                return
            except Timeout:
                if is_last:
                    raise
                self.page.keyboard.press("Escape")

    def command(self, title):
        """By its whole title in the palette, as in "od-lsp: Show Log"."""
        self._quick_open(f">{title}", title)

    def open(self, name, line=None, column=1):
        path = self.site / name
        self._quick_open(
            f"{path}:{line}:{column}" if line else str(path),
            path.name,
        )
        expect(self.editor).to_have_attribute("data-uri", re.compile(f"/{re.escape(path.name)}$"))

    def pick(self, label):
        """In the quick pick that is open, or about to be."""
        self._row(label).click()

    def answer(self, title, text):
        """In the input box with that title."""
        expect(self.picker.locator(".quick-input-title")).to_contain_text(title)
        self.picker.locator("input[type=text]").fill(text)
        self.page.keyboard.press("Enter")

    def quick_fixes(self, title):
        """The light bulb's menu at the cursor, once it has such an entry."""
        menu = self.page.locator(".action-widget").first

        def is_offered():
            self.page.keyboard.press("Escape")
            self.page.keyboard.press("Control+.")
            with suppress(Timeout):
                menu.locator(".monaco-list-row", has_text=title).first.wait_for(timeout=3000)
                return True

        assert any(is_offered() for _ in range(PATIENCE // 3000)), f"{title} is not offered"
        return menu

    def quick_fix(self, title):
        """By keys, since an overlay takes the clicks."""
        focused = self.quick_fixes(title).locator(".monaco-list-row.focused")
        while title not in focused.text_content():
            self.page.keyboard.press("ArrowDown")
        self.page.keyboard.press("Enter")

    def webview(self, selector):
        """The frame of the webview that holds such an element. It waits for one."""

        def holder():
            for frame in self.page.frames:
                with suppress(Exception):  # a frame may go while it is being asked
                    is_content = frame.parent_frame and "/webview/" in frame.parent_frame.url
                    if is_content and "/webview/" in frame.url and frame.locator(selector).count():
                        return frame
            return None

        return self.wait_until(holder)

    def configure(self, settings):
        """The user's own. None takes a setting away."""
        self._settings = {k: v for k, v in (self._settings | settings).items() if v is not None}
        self._write_settings("Machine", self._settings)  # code-server watches only these

    def _write_settings(self, level, settings):
        path = self.data / level / "settings.json"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps(settings))

    def theme(self, name):
        """Either "light" or "dark"."""
        self.configure({"workbench.colorTheme": _THEMES[name]})
        self.page.locator(".monaco-workbench.vs" + "-dark" * (name == "dark")).wait_for()

    def screenshot(self, path):
        self.page.screenshot(path=path)

    def reset(self):
        """For the next test of a shared editor."""
        self.page.keyboard.press("Escape")
        self.command("Notifications: Clear All Notifications")
        while tabs := self.tab("").count():
            self.command("View: Revert and Close Editor")
            self.wait_until(lambda: self.tab("").count() < tabs)

    def language_servers(self):
        found = []
        for process in self._server.children(recursive=True):
            with suppress(psutil.Error):
                if process.cmdline()[-1:] == ["serve"]:
                    found.append(process)
        return found

    def evidence(self, name):
        """For the report of a failure: the path of a screenshot, and the end of the log."""
        picture = self.data / f"{name}.png"
        with suppress(Exception):  # the browser may be what failed
            self.screenshot(picture)
        return f"{picture}\n{self.log()[-4000:]}"

    def log(self):
        """The extension's own channel, and what the extension host said."""
        paths = [
            *self.data.glob("logs/**/od-lsp.log"),
            *self.data.glob("logs/**/remoteexthost.log"),
        ]
        return "\n".join(path.read_text() for path in paths)
