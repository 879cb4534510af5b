"""Lints the whole workspace in the background."""

import anyio
from lsprotocol import types
from pydantic import BaseModel

from od_lsp.lint.reports.common import plural
from od_lsp.server.linter import find_files
from od_lsp.server.session import Session
from od_lsp.text.source import Language


class Scanned(BaseModel):
    files: int = 0
    findings: int = 0
    canceled: bool = False


async def lint_workspace(session: Session, token: types.ProgressToken | None = None) -> Scanned:
    scanned = Scanned()
    scope = anyio.CancelScope()
    async with session.progress.bar("Linting the workspace", scope.cancel, token, 0) as bar:
        with scope:
            paths = await find_files(session.studio)
            # Pages first, so that each sheet is linted once, with all of its pages known.
            paths.sort(key=lambda path: Language.of(path) is Language.CSS)
            shown = 0
            for path in paths:
                session.linter.tracker.kept.add(path)
                report = await session.linter.update(path)
                scanned.files += 1
                scanned.findings += len(report.findings) if report else 0
                if (percentage := 100 * scanned.files // len(paths)) > shown:
                    shown = percentage
                    bar.report(f"{scanned.files}/{len(paths)} files", percentage)
        scanned.canceled = scope.cancelled_caught
        session.linter.keeps_all |= not scanned.canceled
        bar.last_words = f"{plural(scanned.findings, 'finding')} in {plural(scanned.files, 'file')}"
    return scanned
