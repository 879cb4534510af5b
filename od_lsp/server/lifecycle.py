"""Starting, being configured, and stopping."""

from contextlib import suppress

from lsprotocol import types
from pygls.exceptions import JsonRpcException

from od_lsp.server.documents import is_on_disk, path_of
from od_lsp.server.scan import lint_workspace
from od_lsp.server.session import Session
from od_lsp.server.settings import SECTION, apply_settings
from od_lsp.server.sync import register_pull
from od_lsp.workspace.definitions import DEFINING_SUFFIXES

# What is linted, what configures it, and whatever may define a custom property.
_WATCHED_SUFFIXES = (*DEFINING_SUFFIXES, "md", "toml", "json", "gitignore")
_WATCHED = f"**/*.{{{','.join(_WATCHED_SUFFIXES)},HTML,HTM,CSS,SVG,MD}}"


def register(session: Session) -> None:
    feature = session.server.feature
    initial_settings: dict[str, object] = {}

    @feature(types.INITIALIZE)
    def initialize(params: types.InitializeParams) -> None:
        session.client_name = params.client_info.name if params.client_info else ""
        session.locale = params.locale
        encoding = session.server.workspace.position_encoding
        session.documents.units = types.PositionEncodingKind(encoding).value
        uris = [folder.uri for folder in params.workspace_folders or ()]
        _set_folders(session, uris or list(filter(None, [session.server.workspace.root_uri])))
        if isinstance(options := params.initialization_options, dict):
            initial_settings.update(
                options[SECTION] if isinstance(options.get(SECTION), dict) else options
            )
        apply_settings(session, initial_settings)
        if _is_to_pull(session):
            session.delivery.is_pulled = True
            register_pull(session)

    @feature(types.INITIALIZED)
    def initialized(params: types.InitializedParams) -> None:
        session.spawn(session.collector.run, session.linter.is_busy)
        session.spawn(session.linter.run)
        session.spawn(_start_watching, session)
        if session.delivery.is_pulled and session.client_has(
            "workspace.diagnostics.refresh_support"
        ):
            session.spawn(session.delivery.ask_for_pulls)
        _scan_if_set(session)
        session.spawn(fetch_settings)

    def configure(section: object) -> None:
        was_scanning = session.workspace.projects.editor_settings.get("lintWorkspace")
        if (
            isinstance(section, dict)
            and apply_settings(session, initial_settings | section)
            and not was_scanning
        ):
            _scan_if_set(session)

    async def fetch_settings() -> None:
        if session.client_has("workspace.configuration"):
            params = types.ConfigurationParams([types.ConfigurationItem(section=SECTION)])
            with suppress(JsonRpcException):
                for section in await session.server.workspace_configuration_async(params) or ():
                    configure(section or {})

    @feature(types.WORKSPACE_DID_CHANGE_CONFIGURATION)
    def did_change_configuration(params: types.DidChangeConfigurationParams) -> None:
        if isinstance(params.settings, dict) and SECTION in params.settings:
            configure(params.settings[SECTION])
        else:
            session.spawn(fetch_settings)

    @feature(types.WORKSPACE_DID_CHANGE_WORKSPACE_FOLDERS)
    def did_change_folders(params: types.DidChangeWorkspaceFoldersParams) -> None:
        removed = {path_of(folder.uri) for folder in params.event.removed}
        staying = [folder.as_uri() for folder in session.folders if folder not in removed]
        _set_folders(session, [*staying, *(folder.uri for folder in params.event.added)])
        session.linter.folders_changed()
        session.update_watches()
        _scan_if_set(session)

    @feature(types.WINDOW_WORK_DONE_PROGRESS_CANCEL)
    def cancel_progress(params: types.WorkDoneProgressCancelParams) -> None:
        session.progress.cancel(params.token)

    @feature(types.EXIT)
    def on_exit(params: None) -> None:
        session.exit_status = 0 if session.protocol.was_shut_down else 1
        session.stop()


def _set_folders(session: Session, uris: list[str]) -> None:
    session.workspace.projects.folders = tuple(
        dict.fromkeys(filter(is_on_disk, map(path_of, uris)))
    )


def _is_to_pull(session: Session) -> bool:
    mode = session.workspace.projects.editor_settings.get("diagnostics", "auto")
    # Neovim pulls only for the buffer being edited: it would miss what an edit to a sheet does to
    # a page, and every closed file.
    wants_to = mode == "pull" or (mode == "auto" and session.client_name != "Neovim")
    return wants_to and session.client_has("text_document.diagnostic")


def _scan_if_set(session: Session) -> None:
    if session.workspace.projects.editor_settings.get("lintWorkspace"):
        session.spawn(lint_workspace, session, None)


async def _start_watching(session: Session) -> None:
    if session.client_has("workspace.did_change_watched_files.dynamic_registration"):
        # A folder that is moved or deleted is one event, under the folder's own name.
        comings_and_goings = types.WatchKind.Create | types.WatchKind.Delete
        watchers = [
            types.FileSystemWatcher(_WATCHED),
            types.FileSystemWatcher("**/*", comings_and_goings),
        ]
        registration = types.Registration(
            "od-files",
            types.WORKSPACE_DID_CHANGE_WATCHED_FILES,
            types.DidChangeWatchedFilesRegistrationOptions(watchers),
        )
        with suppress(JsonRpcException):
            await session.server.client_register_capability_async(
                types.RegistrationParams([registration])
            )
            session.client_watches = True
    session.update_watches()
    await session.watcher.run()
