"""What a conversation's earlier runs hand on to the next."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from od_lsp.errors import UserError
from od_lsp.prompt.cache import Sent
from od_lsp.prompt.follow_up import Exchange
from od_lsp.store.conversations import PastRun
from od_lsp.studio.forms.answers import settle
from od_lsp.studio.forms.form import Answers, Form
from od_lsp.studio.run.order import Choices, Order


class History(NamedTuple):
    # Oldest first.
    runs: Sequence[PastRun] = ()

    @property
    def last(self) -> PastRun | None:
        """A turn that failed before the model answered has told it nothing."""
        return next((run for run in reversed(self.runs) if run.seen is not None), None)

    @property
    def sent(self) -> Sent | None:
        return (last := self.last) and Sent(last.agent, last.model, last.seen or {})

    @property
    def exchanges(self) -> list[Exchange]:
        return [Exchange(run.asked, run.reply, run.files) for run in self.runs]

    @property
    def open_form(self) -> Form | None:
        waiting = self.last and self.last.waiting
        return Form.model_validate(waiting["form"]) if waiting else None

    @property
    def waiting_brief(self) -> str:
        return self.last.asked[0] if self.last and self.last.waiting else ""

    def complete(self, order: Order) -> Order:
        """With what it leaves unsaid."""
        if self.runs:
            latest = self.runs[-1]
            order = order._replace(choices=_over(Choices(**latest.choices), order.choices))
        waiting = self.last and self.last.waiting
        if waiting and order.repair_rounds is None:
            order = order._replace(repair_rounds=waiting["repairRounds"])
        if waiting and not order.locale:
            order = order._replace(locale=waiting["locale"])
        if waiting and not order.subject and order.mode != "ask":
            order = order._replace(out=waiting["out"], file=waiting["file"])
        if waiting and not order.attachments:
            order = order._replace(attachments=tuple(map(Path, waiting["attachments"])))
        return order

    def answered_by(self, order: Order) -> tuple[Form, Answers] | None:
        if order.answers is None:
            return None
        if not (form := self.open_form):
            raise UserError("No form is waiting in this conversation. Send a brief instead.")
        return form, settle(form, order.answers)


def waiting_for(form: Form, order: Order) -> dict[str, object]:
    """What the run that brings the answers will need."""
    attachments = list(map(str, order.attachments))
    return {
        "form": form.model_dump(),
        "out": order.out,
        "file": order.file,
        "attachments": attachments,
        "repairRounds": order.repair_rounds,
        "locale": order.locale,
    }


def _over(earlier: Choices, now: Choices) -> Choices:
    if now.skill or now.template:
        earlier = earlier._replace(skill=None, template=None)
    return earlier._replace(**{k: v for k, v in now._asdict().items() if v is not None})
