"""A program in a pseudo-terminal of its own, with a person at the keys."""

import contextlib
import fcntl
import os
import pty
import re
import subprocess
import termios
import threading

from tests.support.site import PATIENCE, wait_until


class Terminal:
    def __init__(self, site, argv, columns=80):
        self._ours, theirs = pty.openpty()
        termios.tcsetwinsize(theirs, (24, columns))
        self._data, self._seen = b"", 0
        self.process = subprocess.Popen(
            site.isolated(argv),
            cwd=site.path,
            env=site.env,
            start_new_session=True,
            preexec_fn=lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0),
            **dict.fromkeys(("stdin", "stdout", "stderr"), theirs),
        )
        os.close(theirs)
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()

    def _read(self):
        with contextlib.suppress(OSError):
            while data := os.read(self._ours, 1 << 16):
                self._data += data

    @property
    def raw(self):
        return self._data.decode(errors="ignore").replace("\r\n", "\n")

    @property
    def text(self):
        return re.sub(r"\x1b\[[\d;]*m", "", self.raw)

    def expect(self, words):
        """Waits for them to follow what was last expected."""
        wait_until(lambda: words in self.text[self._seen :], lambda: f"{words}?\n{self.text}")
        self._seen = self.text.index(words, self._seen) + len(words)

    def press(self, keys):
        os.write(self._ours, keys.encode())

    def answer(self, *lines):
        for line in lines:
            self.expect("\n> ")
            self.press(f"{line}\n")

    def end(self):
        """The exit status."""
        status = self.process.wait(PATIENCE)
        self._reader.join(PATIENCE)
        assert "Traceback" not in self.text, self.text
        return status

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        os.close(self._ours)
