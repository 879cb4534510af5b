"""Claude Code's stream-json."""

import json
import logging
from collections.abc import Iterator
from typing import Any

from od_lsp.agents.events import (
    AgentEvent,
    Error,
    ErrorCode,
    FileWrite,
    Retry,
    Text,
    Thinking,
    ToolCall,
    ToolResult,
    Usage,
)

_WRITING_TOOLS = frozenset({"Write", "Edit", "MultiEdit"})
_ERROR_CODES: dict[object, ErrorCode] = {401: "login", 403: "login", 429: "quota"}
_LONGEST_RESULT = 2_000

log = logging.getLogger(__name__)


class ClaudeWire:
    def __init__(self) -> None:
        self.finished = False
        self._current_message: str | None = None
        # Text comes twice: as deltas, and then whole under the same message id.
        self._streamed: set[str | None] = set()
        self._pending_writes: dict[str, str] = {}
        self._has_written = False
        self._has_spoken = False

    def opening(self, prompt: str) -> bytes:
        message = {"role": "user", "content": [{"type": "text", "text": prompt}]}
        return json.dumps({"type": "user", "message": message}).encode() + b"\n"

    def read(self, line: bytes) -> list[AgentEvent]:
        try:
            return list(self._events(json.loads(line)))
        except (ValueError, TypeError, KeyError, AttributeError, RecursionError):
            log.info("Passed over a line from claude: %.200r", line)
            return []

    def _events(self, frame: Any) -> Iterator[AgentEvent]:
        match frame:
            case {"type": "stream_event", "event": event} if not frame.get("parent_tool_use_id"):
                yield from self._delta(event)
            case {"type": "assistant", "message": message} if not frame.get("error"):
                is_said = message.get("id") in self._streamed or frame.get("parent_tool_use_id")
                for block in message["content"]:
                    yield from self._block(block, with_words=not is_said)
            case {"type": "user", "message": {"content": [*blocks]}}:
                for block in blocks:
                    if block.get("type") == "tool_result":
                        yield from self._tool_result(block)
            case {"type": "system", "subtype": "api_retry"}:
                reason = str(frame.get("error", "error")).replace("_", " ")
                yield Retry(attempt=frame["attempt"], message=reason)
            case {"type": "result"} if not frame.get("parent_tool_use_id"):
                self.finished = True
                yield from self._result(frame)

    def _delta(self, event: Any) -> Iterator[AgentEvent]:
        match event:
            case {"type": "message_start", "message": {"id": message_id}}:
                self._current_message = message_id
            case {"type": "content_block_start", "content_block": {"type": "text"}}:
                yield from self._new_paragraph()
            case {"delta": {"type": "text_delta", "text": text}}:
                self._streamed.add(self._current_message)
                yield Text(text=text)
            case {"delta": {"type": "thinking_delta", "thinking": text}}:
                self._streamed.add(self._current_message)
                yield Thinking(text=text)

    def _new_paragraph(self) -> Iterator[AgentEvent]:
        if self._has_spoken:
            yield Text(text="\n\n")
        self._has_spoken = True

    def _block(self, block: Any, *, with_words: bool) -> Iterator[AgentEvent]:
        match block:
            case {"type": "text", "text": text} if with_words:
                yield from self._new_paragraph()
                yield Text(text=text)
            case {"type": "thinking", "thinking": text} if with_words and text:
                yield Thinking(text=text)
            case {"type": "tool_use", "id": call_id, "name": name, "input": arguments}:
                path = arguments.get("file_path")
                if name in _WRITING_TOOLS and isinstance(path, str):
                    self._pending_writes[call_id] = path
                yield ToolCall(id=call_id, name=name, path=path, input=arguments)

    def _tool_result(self, block: Any) -> Iterator[AgentEvent]:
        content, ok = block.get("content", ""), not block.get("is_error")
        if isinstance(content, list):
            content = "\n".join(part.get("text", "") for part in content)
        yield ToolResult(id=block["tool_use_id"], ok=ok, text=content[:_LONGEST_RESULT])
        if (path := self._pending_writes.pop(block["tool_use_id"], None)) and ok:
            self._has_written = True
            yield FileWrite(path=path)

    def _result(self, frame: Any) -> Iterator[AgentEvent]:
        usage = frame.get("usage") or {}
        inputs = ("input_tokens", "cache_creation_input_tokens", "cache_read_input_tokens")
        yield Usage(
            input_tokens=sum(usage.get(key) or 0 for key in inputs),
            output_tokens=usage.get("output_tokens") or 0,
            cost_usd=frame.get("total_cost_usd"),
        )
        # A failed request still has the subtype "success", and a denied write is no error at all.
        denied = [
            d for d in frame.get("permission_denials", ()) if d["tool_name"] in _WRITING_TOOLS
        ]
        if frame.get("is_error"):
            status = (
                401 if frame.get("api_error") == "no_credential" else frame.get("api_error_status")
            )
            said = frame.get("result") or " ".join(frame.get("errors", ())) or frame.get("subtype")
            yield Error(code=_ERROR_CODES.get(status, "agent"), message=str(said))
        elif denied and not self._has_written:
            path = denied[0].get("tool_input", {}).get("file_path", "a file")
            yield Error(code="denied", message=f"It was not allowed to write {path}")
