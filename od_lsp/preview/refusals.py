"""Answers that say no."""

from starlette.responses import PlainTextResponse, Response


def refusal(status: int, message: str) -> Response:
    return PlainTextResponse(message.encode(errors="replace"), status)


def forbidden() -> Response:
    return refusal(403, "This is not the preview's address. Start the preview again to get it.")


def not_found() -> Response:
    return refusal(404, "The preview has no such file.")
