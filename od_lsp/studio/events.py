"""The events of a run: the agent's own, between a start and a done."""

from typing import Any, Literal

from pydantic import BaseModel

from od_lsp.agents.events import AgentEvent, CamelCase, ErrorCode
from od_lsp.prompt.cache import Cache
from od_lsp.prompt.ingredients import Mode
from od_lsp.studio.forms.form import Answers, Form
from od_lsp.studio.repair.tampering import RuleEdit

Status = Literal["succeeded", "failed", "canceled", "needs-input"]
# Why no more findings were sent back.
Stop = Literal["clean", "no-gain", "limit", "failed"]


class Start(BaseModel):
    type: Literal["start"] = "start"
    run: str
    conversation: str
    agent: str
    folder: str
    brief: str = ""
    model: str | None = None
    mode: Mode = "design"
    cache: Cache | None = None


class Message(BaseModel):
    """From the person, in the middle of the turn."""

    type: Literal["message"] = "message"
    text: str


class Asked(BaseModel):
    type: Literal["form"] = "form"
    form: Form


class Answered(BaseModel):
    type: Literal["answers"] = "answers"
    # Its id.
    form: str
    answers: Answers


class Repairing(BaseModel):
    type: Literal["repair"] = "repair"
    round: int
    # How many are sent back.
    findings: int


class Repair(BaseModel):
    """As judged by the settings and the brand from before the run."""

    rounds: int
    # None if the run did not get that far.
    stopped: Stop | None
    # The findings at P0 and P1 that the run brought in, and that are still there.
    remaining: list[dict[str, Any]]
    edits: list[RuleEdit]


class Done(CamelCase):
    type: Literal["done"] = "done"
    status: Status
    run: str
    conversation: str
    # Created or changed during the run, relative to its folder.
    files: list[str]
    deleted: list[str]
    findings: list[dict[str, Any]]
    # What is broken in those files, as in `lint`. The cause of a failed run is `error`.
    errors: list[dict[str, Any]]
    error: str | None = None
    error_code: ErrorCode | None = None
    # The one that is waiting for answers.
    form: Form | None = None
    repair: Repair | None = None


Event = Start | AgentEvent | Message | Asked | Answered | Repairing | Done
