"""pygls, less the built-in handlers that get in the way."""

from typing import Any

from lsprotocol import types
from pygls.exceptions import JsonRpcException, JsonRpcInvalidRequest
from pygls.protocol import LanguageServerProtocol
from pygls.protocol.json_rpc import JsonRPCResponseMessage, RPCMessage, RPCRequest

_REPLACED = (
    # Its copy of a document breaks lines at form feeds and U+2028, and so misplaces edits.
    types.TEXT_DOCUMENT_DID_OPEN,
    types.TEXT_DOCUMENT_DID_CHANGE,
    types.TEXT_DOCUMENT_DID_CLOSE,
    # It answers a cancelled command, but lets the command run on.
    types.WORKSPACE_EXECUTE_COMMAND,
    types.WINDOW_WORK_DONE_PROGRESS_CANCEL,
    # It calls sys.exit() with agents still running.
    types.EXIT,
)


class Protocol(LanguageServerProtocol):
    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        # `Translator` makes them as plain JSON.
        self._converter.register_unstructure_hook(types.Diagnostic, lambda plain: plain)
        # It makes named tuples of the replies to our own requests, which loses a key like "a-b".
        self._converter.register_structure_hook(
            JsonRPCResponseMessage,
            lambda data, kind: kind(data["id"], data["jsonrpc"], data.get("result")),
        )

    def _register_builtin_features(self) -> None:
        super()._register_builtin_features()  # type: ignore[no-untyped-call]
        for method in _REPLACED:
            del self.fm.builtin_features[method]

    def structure_message(self, data: dict[str, Any]) -> Any:
        """As in pygls, but a malformed request gets an answer."""
        # pygls is handed every object in a message, and takes any with this key for a message.
        if data.get("jsonrpc") != self.VERSION or not data.keys() & {"method", "id"}:
            return data
        try:
            return super().structure_message(data)
        except JsonRpcException as error:
            if "id" in data and "method" in data:
                self._send_response(data["id"], error=error.to_response_error())
            raise

    def handle_message(self, message: RPCMessage) -> None:
        if self._shutdown and isinstance(message, RPCRequest):
            refusal = JsonRpcInvalidRequest("The server is shutting down.")
            self._send_response(message.id, error=refusal.to_response_error())
        else:
            super().handle_message(message)

    @property
    def was_shut_down(self) -> bool:
        return self._shutdown
