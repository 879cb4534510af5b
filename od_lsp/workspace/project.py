"""What governs a file: its root, its od.toml and its DESIGN.md."""

import os
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from od_lsp.config.load import load_table
from od_lsp.config.settings import CONFIG_NAME, Config, Table
from od_lsp.lint.catalogue import rule_names
from od_lsp.text.files import is_inside
from od_lsp.text.source import FileError, Problem, Source
from od_lsp.workspace.files import Files
from od_lsp.workspace.walk import git_root

_DESIGN_NAMES = ("DESIGN.md", "design.md", "Design.md")


class Project(NamedTuple):
    """As seen from one folder."""

    # Nothing outside it is read on a page's say-so.
    root: Path
    config: Config
    config_path: Path | None
    config_problems: list[Problem]
    design: Path | None


class Projects:
    def __init__(self, files: Files, *, use_cache: bool) -> None:
        self.folders: tuple[Path, ...] = ()
        self.editor_settings: Table = {}
        self._files = files
        self._use_cache = use_cache
        self._configs: dict[Path, tuple[Source | None, Config, list[Problem]]] = {}

    def at(self, folder: Path) -> Project:
        repository = git_root(folder)
        config_path = next(self._upwards(folder, repository, CONFIG_NAME), None)
        homes = [home for home in self.folders if folder.is_relative_to(home)]
        if config_path:
            homes.append(config_path.parent)
        root = repository or min(homes, key=lambda home: len(home.parts), default=folder)
        config, problems = self._config(config_path, root)
        designs = (p for p in self._upwards(folder, root, *_DESIGN_NAMES) if is_inside(p, root))
        return Project(root, config, config_path, problems, next(designs, None))

    def configs_above(self, folder: Path) -> Iterator[Config]:
        """Nearest first. What an outer od.toml ignores stays ignored under an inner one."""
        root = self.at(folder).root
        paths: list[Path | None] = [*self._upwards(folder, root, CONFIG_NAME)]
        for path in paths or [None]:
            yield self._config(path, root)[0]

    def _upwards(self, folder: Path, top: Path | None, *names: str) -> Iterator[Path]:
        for current in (folder, *folder.parents):
            yield from (current / name for name in names if self._files.exists(current / name))
            if current == top:
                return

    def _config(self, path: Path | None, root: Path) -> tuple[Config, list[Problem]]:
        editor = self.editor_settings
        try:
            if path and os.path.islink(path) and not is_inside(path, root):
                raise FileError(path, "This is a link that leaves the project, so it is not read.")
            source = self._files.read(path) if path else None
        except FileError as error:
            return Config(root, {}, editor), [error.problem]
        cached = self._configs.get(path or root)
        if not cached or cached[0] != source or cached[1].editor is not editor:
            table: Table = {}
            problems: list[Problem] = []
            if source:
                # Each keystroke in an open od.toml would leave a mark in the cache.
                use_cache = self._use_cache and source.path not in self._files.buffers
                table, problems = load_table(source, rule_names(), use_cache=use_cache)
            config = Config(path.parent if path else root, table, editor)
            cached = self._configs[path or root] = (source, config, problems)
        return cached[1], cached[2]
