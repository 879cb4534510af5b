"""What an agent does, in the same terms whatever its wire format."""

from typing import Any, Literal

from pydantic import BaseModel, ConfigDict
from pydantic.alias_generators import to_camel

ErrorCode = Literal["login", "quota", "denied", "crashed", "agent"]


class Text(BaseModel):
    """The next piece of the reply."""

    type: Literal["text"] = "text"
    text: str


class Thinking(BaseModel):
    type: Literal["thinking"] = "thinking"
    text: str


class ToolCall(BaseModel):
    type: Literal["tool-call"] = "tool-call"
    id: str
    name: str
    path: str | None = None
    input: dict[str, Any]


class ToolResult(BaseModel):
    type: Literal["tool-result"] = "tool-result"
    id: str
    ok: bool
    text: str


class FileWrite(BaseModel):
    type: Literal["file-write"] = "file-write"
    path: str


class Retry(BaseModel):
    type: Literal["retry"] = "retry"
    attempt: int
    message: str


class Usage(BaseModel):
    model_config = ConfigDict(
        alias_generator=to_camel, validate_by_name=True, serialize_by_alias=True
    )

    type: Literal["usage"] = "usage"
    input_tokens: int
    output_tokens: int
    cost_usd: float | None = None


class Error(BaseModel):
    type: Literal["error"] = "error"
    code: ErrorCode
    message: str


AgentEvent = Text | Thinking | ToolCall | ToolResult | FileWrite | Retry | Usage | Error
