"""A form in the terminal, a question at a time."""

import re
import shutil
import sys
import textwrap
from collections.abc import Awaitable, Callable, Iterable, Iterator
from string import ascii_lowercase

from od_lsp.cli.drawing import drawn
from od_lsp.cli.lint import wants_color
from od_lsp.css.color import parse_color
from od_lsp.studio.forms.answers import WrongAnswerError, values_of
from od_lsp.studio.forms.form import Answers, Card, Form, Option, Question
from od_lsp.studio.forms.wording import kind_of_answer, one_line, shown_values
from od_lsp.studio.port import Swatch

_SKIP, _BACK = "-", "<"
_KEYS = f"Enter takes the default, {_SKIP} skips, {_BACK} goes back, Ctrl-D leaves it for later."
_BOLD, _FAINT, _GREEN, _RED = "1", "2", "32", "31"
_NARROWEST, _WIDEST = 30, 100


class Interview:
    def __init__(
        self,
        form: Form,
        say: Callable[[str], None],
        read: Callable[[str], Awaitable[str | None]],
    ) -> None:
        self._form, self._say, self._read = form, say, read
        self._has_color = wants_color(sys.stderr)
        columns = shutil.get_terminal_size().columns
        self._width = min(max(columns - 1, _NARROWEST), _WIDEST)

    async def hold(self) -> Answers | None:
        questions, answers, at = self._form.questions, Answers(), 0
        self._show(self._heading())
        while at < len(questions):
            self._show(self._posed(questions[at], f"{at + 1}/{len(questions)}"))
            match await self._answer_to(questions[at]):
                case None:
                    return None
                case list(values):
                    answers[questions[at].id] = values
                    self._show(self._wrapped(shown_values(questions[at], values), "✓ ", _GREEN))
                    at += 1
                case _:
                    at = max(at - 1, 0)
        self._say("")
        return answers

    async def _answer_to(self, question: Question) -> list[str] | str | None:
        """Its values, or the key that goes back, or None for Ctrl-D."""
        while (typed := await self._reply_to(question)) is not None and typed != _BACK:
            try:
                return _understood(question, typed)
            except WrongAnswerError as error:
                self._show(self._wrapped(str(error), "  ", _RED))
        return typed

    async def _reply_to(self, question: Question) -> str | None:
        typed = more = await self._read("> ")
        if question.type == "textarea" and typed not in (_SKIP, _BACK):
            while more and (more := await self._read("  ")):
                typed = f"{typed}\n{more}"
        return typed

    def _show(self, lines: Iterable[str]) -> None:
        self._say("\n".join(lines))

    def _heading(self) -> Iterator[str]:
        yield ""
        yield from self._wrapped(self._form.title or "Before it starts", "", _BOLD)
        yield from self._wrapped(self._form.description, "")
        yield from self._wrapped(_KEYS, "", _FAINT)

    def _posed(self, question: Question, place: str) -> Iterator[str]:
        yield ""
        yield from self._wrapped(question.label, f"{place} ", _BOLD)
        yield from self._wrapped(question.help, "  ")
        for key, option in _keyed(question).items():
            mark = " (default)" if option.value in question.default else ""
            yield from self._wrapped(option.label + mark, f"{key:>3}. ")
            yield from self._wrapped(option.description, " " * 5, _FAINT)
            if card := question.card_of(option):
                yield from self._card(card)
        yield from self._wrapped(" ".join(_advice(question)), "  ", _FAINT)

    def _card(self, card: Card) -> Iterator[str]:
        indent = " " * 5
        colors = list(filter(None, map(parse_color, card.palette)))
        if colors and self._has_color:
            yield indent + "".join(drawn(Swatch(color)) for color in colors)
        else:
            yield from self._wrapped(" ".join(color.hex for color in colors), indent)
        stacks = filter(None, (card.display_font, card.body_font))
        fonts = dict.fromkeys(stack.split(",")[0].strip("\"' ") for stack in stacks)
        notes = {"Type": " and ".join(fonts), "Like": ", ".join(card.references)}
        yield from self._wrapped(
            " ".join(f"{name}: {note}." for name, note in notes.items() if note), indent, _FAINT
        )

    def _wrapped(self, text: str, lead: str, style: str = "") -> Iterator[str]:
        """Everything that the agent wrote passes through here."""
        for line in textwrap.wrap(
            one_line(text), self._width, initial_indent=lead, subsequent_indent=" " * len(lead)
        ):
            yield f"\x1b[{style}m{line}\x1b[0m" if style and self._has_color else line


def _keyed(question: Question) -> dict[str, Option]:
    """By letter where "2" could mean either the second option or "2 pages"."""
    options = question.options
    if len(options) <= len(ascii_lowercase) and any(each.label[:1].isdigit() for each in options):
        return dict(zip(ascii_lowercase, options, strict=False))
    return {str(number): option for number, option in enumerate(options, 1)}


def _advice(question: Question) -> Iterator[str]:
    if not question.options:
        if kind := kind_of_answer(question):
            yield f"Type {kind}."
        if question.type == "textarea":
            yield "An empty line ends your answer."
        if question.placeholder and not question.default:
            yield f"Hint: {question.placeholder.rstrip('.')}."
    elif question.type != "switch":
        most = question.max_selections
        count = f"up to {most}" if most else "any"
        how = f"Pick {count}, with commas between" if question.takes_several else "Pick one"
        own = f" ({hint})" if (hint := question.custom_placeholder or question.custom_label) else ""
        yield f"{how}, or type your own{own}." if question.allow_custom else f"{how}."
    if own_default := [value for value in question.default if not question.option_of(value)]:
        yield f"Default: {', '.join(own_default)}"
    elif question.required and not question.default:
        yield "It needs an answer."


def _understood(question: Question, typed: str) -> list[str]:
    if typed in ("", _SKIP):
        return values_of(question, [] if typed else question.default)
    is_label = any(typed.casefold() == option.label.casefold() for option in question.options)
    parts = typed.split(",") if question.takes_several and not is_label else [typed]
    if not question.options:
        return values_of(question, parts)
    keyed, picked, own = _keyed(question), [], []
    for part in filter(None, map(str.strip, parts)):
        keys = part.lower().replace(",", " ").split()
        if keys and all(key in keyed for key in keys):
            picked += [keyed[key].value for key in keys]
        elif question.option_of(part):
            picked.append(part)
        elif re.fullmatch(r"[\d, ]+" if "1" in keyed else r"(?i)[a-z](?:[, ]+[a-z])*", part):
            raise WrongAnswerError(f"The choices go from {next(iter(keyed))} to {[*keyed][-1]}.")
        else:
            own.append(part)
    return values_of(question, [*picked, ", ".join(own)])
