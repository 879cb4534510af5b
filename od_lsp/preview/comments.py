"""Comments on elements: queued, handed to the agent, and kept until it has dealt with them."""

import itertools
import logging
from collections.abc import Callable
from typing import NamedTuple

import anyio
from anyio import to_thread

from od_lsp.errors import UserError
from od_lsp.preview.elements import Picked, moved
from od_lsp.preview.host import Errand, Host, Status
from od_lsp.preview.review import place_of
from od_lsp.preview.served import Served

MAX_COMMENTS = 20
MAX_LENGTH = 4_000

log = logging.getLogger(__name__)


class Comment(NamedTuple):
    element: Picked
    text: str
    # Whether the click was on something inside it that a script had made.
    is_on_made: bool = False


def brief_of(comments: list[Comment]) -> str:
    """It speaks for the person, so it has no more of the page than the label that they saw."""

    def about(comment: Comment) -> str:
        element, (first, last) = comment.element, comment.element.lines
        lines = f"lines {first} to {last}" if last > first else f"line {first}"
        made = "something that a script adds inside " * comment.is_on_made
        return f"On {made}`{element.label}` ({lines}, from column {element.column})"

    if len(comments) == 1:
        return f"{comments[0].text}\n\n{about(comments[0])}."
    return "\n\n".join(f"{n}. {each.text}\n{about(each)}." for n, each in enumerate(comments, 1))


class Comments:
    def __init__(self, host: Host, served: Served, on_change: Callable[[], None]) -> None:
        self._host, self._served, self._on_change = host, served, on_change
        self._numbers = itertools.count(1)
        self._queue: dict[int, Comment] = {}
        self._sent: set[int] = set()
        self._status: Status | None = None
        self._scope: anyio.CancelScope | None = None

    def shown(self) -> dict[str, object]:
        queue = [
            {
                "id": number,
                "label": comment.element.label,
                "place": place_of(comment.element.start_tag),
                "text": comment.text,
                "isSent": number in self._sent,
            }
            for number, comment in self._queue.items()
        ]
        return {"comments": queue, "run": self._status._asdict() if self._status else None}

    def add(self, comment: Comment) -> None:
        if not comment.text:
            raise UserError("The comment is empty. Say what should change.")
        if len(comment.text) > MAX_LENGTH:
            raise UserError(f"A comment holds up to {MAX_LENGTH:,} characters. Shorten it.")
        if len(self._queue) >= MAX_COMMENTS:
            raise UserError(f"{MAX_COMMENTS} comments are waiting. Send or remove some first.")
        self._queue[next(self._numbers)] = comment
        self.dismiss()

    def remove(self, number: int) -> None:
        if number not in self._sent:
            self._queue.pop(number, None)
        self._on_change()

    def dismiss(self) -> None:
        """The last run's outcome."""
        self._tell(self._status if self._scope else None)

    def stop(self) -> None:
        if self._scope:
            self._scope.cancel()

    def send(self, spawn: Callable[..., object]) -> None:
        if self._scope:
            raise UserError("The agent is still at work. Send these when it has finished.")
        if self._queue:
            self._scope, self._sent = anyio.CancelScope(), set(self._queue)
            self._tell(Status("running", "Starting"))
            spawn(self._see_through, self._scope)

    async def _see_through(self, scope: anyio.CancelScope) -> None:
        status = Status("failed", "od-lsp failed. Its log says why.")
        try:
            with scope:
                status = await self._run_each_page()
        except UserError as refusal:
            status = Status("failed", str(refusal))
        except Exception:
            log.exception("A comment's run failed")
        if scope.cancel_called and status.state != "succeeded":
            status = Status("stopped", "Stopped. What the agent had written is still there.")
        self._scope, self._sent = None, set()
        self._tell(status)

    async def _run_each_page(self) -> Status:
        """A run is about one file."""
        messages = []
        while sent := {n: each for n, each in self._queue.items() if n in self._sent}:
            page = next(iter(sent.values())).element.source.path
            here = {n: each for n, each in sent.items() if each.element.source.path == page}
            errand = await to_thread.run_sync(self._errand, list(here.values()))
            ending = await self._host.run(errand, lambda now: self._tell(Status("running", now)))
            if ending.state != "succeeded":
                return ending
            messages.append(ending.message)
            self._queue = {n: each for n, each in self._queue.items() if n not in here}
        return Status("succeeded", " ".join(messages))

    def _errand(self, comments: list[Comment]) -> Errand:
        page = comments[0].element.source.path
        now, current = self._served.page(page), []
        for comment in comments:
            if not (element := now and moved(comment.element, now.source)):
                was = f"{comment.element.label} at {place_of(comment.element.start_tag)}"
                raise UserError(f"{was} is no longer there. Remove its comment, and pick again.")
            current.append(comment._replace(element=element))
        firsts, lasts = zip(*(comment.element.lines for comment in current), strict=True)
        return Errand(self._served.root, page, brief_of(current), (min(firsts), max(lasts)))

    def _tell(self, status: Status | None) -> None:
        self._status = status
        self._on_change()
