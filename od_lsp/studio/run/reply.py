"""Sorts what an agent says in one turn into words, artifacts and a form."""

from collections.abc import Iterable, Iterator

from od_lsp.agents.events import AgentEvent, Notice, Text
from od_lsp.studio.events import Asked
from od_lsp.studio.forms.form import Form
from od_lsp.studio.forms.reader import FormReader
from od_lsp.studio.run.courier import Courier

_KEPT = 16_000


class Reply:
    def __init__(self, courier: Courier | None, *, may_ask: bool, follows_text: bool) -> None:
        # The last one, should there be several.
        self.form: Form | None = None
        # The end of it, for a transcript.
        self.text = ""
        self._courier = courier
        self._forms = FormReader() if may_ask else None
        # So that a client that joins a run's text does not run two turns together.
        self._gap = "\n\n" * follows_text

    def sift(self, event: AgentEvent) -> Iterator[AgentEvent | Asked]:
        if self._courier and isinstance(event, Text):
            return self.less_forms(self._courier.sift(event))
        return self.less_forms([event])

    def less_forms(self, events: Iterable[AgentEvent]) -> Iterator[AgentEvent | Asked]:
        for event in events:
            if isinstance(event, Text):
                yield from self._events(
                    self._forms.feed(event.text) if self._forms else [event.text]
                )
            else:
                yield event

    def close(self) -> Iterator[AgentEvent | Asked]:
        """What was held back."""
        forms, self._forms = self._forms, None
        if forms:
            yield from self._events(forms.close())
            yield from (Notice(message=problem) for problem in forms.problems)

    def _events(self, pieces: Iterable[str | Form]) -> Iterator[Text | Asked]:
        for piece in pieces:
            if isinstance(piece, Form):
                self.form = piece
                questions = "".join(f"\n- {question.label}" for question in piece.questions)
                self.text = f"{self.text}\n[form — {piece.id}]{questions}\n"[-_KEPT:]
                yield Asked(form=piece)
            else:
                self.text = (self.text + piece)[-_KEPT:]
                gap, self._gap = self._gap, ""
                yield Text(text=gap + piece)
