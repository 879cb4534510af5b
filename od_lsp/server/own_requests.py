"""`od/ask` and `od/choose`, for a client that draws questions itself."""

import uuid
from collections.abc import Awaitable, Callable, Mapping, Sequence

import anyio
from lsprotocol import types

from od_lsp.errors import UserError
from od_lsp.server.session import Session
from od_lsp.studio.forms.answers import settle
from od_lsp.studio.forms.form import Answers, Form

_TRIES = 3


async def ask_by_request(
    session: Session, run: str, form: Form, tell: Callable[[str], Awaitable[None]]
) -> Answers | None:
    """Answers that will not do go back with the reason, so that nothing is typed twice."""
    refusal: dict[str, object] = {}
    for _ in range(_TRIES):
        params = {"run": run or None, "form": form.model_dump(), **refusal}
        match await _request(session, "od/ask", params):
            case None:
                return None
            case {"answers": dict(given)}:
                try:
                    return settle(form, given)
                except UserError as error:
                    refusal = {"answers": given, "problem": str(error)}
            case _:
                refusal = {"problem": 'The reply to od/ask has to be {"answers": {…}} or null.'}
    await tell(f"The answers were not sent. {refusal['problem']}")
    return None


async def choose_by_request(
    session: Session, run: str, command: str, question: str, choices: Sequence[str]
) -> str | None:
    params = {"run": run or None, "command": command, "question": question, "choices": [*choices]}
    match await _request(session, "od/choose", params):
        case {"choice": str(choice)} if choice in choices:
            return choice
    return None


async def _request(session: Session, method: str, params: Mapping[str, object]) -> object:
    request_id = str(uuid.uuid4())
    try:
        return await session.protocol.send_request_async(method, params, request_id)
    except anyio.get_cancelled_exc_class():  # so that the client withdraws the question
        session.protocol.notify(types.CANCEL_REQUEST, types.CancelParams(request_id))
        raise
