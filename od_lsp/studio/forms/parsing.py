"""Makes a `Form` of the JSON that a model wrote, forgiving whatever has one clear meaning."""

import json
import math
import re
from collections.abc import Mapping
from contextlib import suppress
from typing import get_args

from od_lsp.studio.forms.answers import WrongAnswerError, as_text, values_of
from od_lsp.studio.forms.form import Card, Form, Option, Question, QuestionType

_Json = Mapping[str, object]

_FENCED = re.compile(r"(?s)(`{3,9}+|~{3,9}+)\w{0,20}+(.*)\1")
_ALIASES: dict[QuestionType, tuple[str, ...]] = {
    "radio": ("single", "choice"),
    "checkbox": ("multi", "multiple"),
    "select": ("dropdown",),
    "direction-cards": ("directions", "cards", "direction"),
    "switch": ("toggle", "boolean"),
    "textarea": ("long", "paragraph"),
    "number": ("numeric",),
    "range": ("slider",),
    "datetime-local": ("datetime", "date-time", "datetime_local"),
    "color": ("colour", "color-picker"),
    "url": ("link",),
    "tel": ("phone",),
    "file": ("upload", "attachment"),
}
_TYPES: dict[str, QuestionType] = {
    name: kind for kind in get_args(QuestionType) for name in (kind, *_ALIASES.get(kind, ()))
}
_CHOICES = ("radio", "checkbox", "select", "direction-cards")
_MOST_REFERENCES = 6
_MOST_COLORS = 8
_MOST_DEFAULTS = 100


class MalformedFormError(Exception):
    """Its message is a clause, such as "it has no questions"."""


def parse_form(attributes: Mapping[str, str], content: str) -> Form:
    data = _loaded(content)
    given = data if isinstance(data, dict) else {"questions": data}
    questions: dict[str, Question] = {}
    for number, item in enumerate(_list(given, "questions"), 1):
        if not isinstance(item, dict):
            raise MalformedFormError(f"its question {number} is not a JSON object")
        question = _question(item, number)
        while question.id in questions:
            question.id += f"-{number}"
        questions[question.id] = question
    if not questions:
        raise MalformedFormError("it has no questions")
    return Form(
        id=_text(attributes, "id") or _text(given, "id") or "discovery",
        title=_text(attributes, "title") or _text(given, "title"),
        description=_text(given, "description"),
        submit_label=_text(given, "submitLabel"),
        lang=_text(given, "lang"),
        questions=list(questions.values()),
    )


def _loaded(content: str) -> object:
    content = content.strip()
    if fenced := _FENCED.fullmatch(content):
        content = fenced[2].strip()
    if not content:
        raise MalformedFormError("it is empty")
    try:
        return json.loads(content, strict=False)  # models break lines inside strings
    except json.JSONDecodeError as error:
        raise MalformedFormError(f"its JSON is not valid at line {error.lineno}") from None
    except (ValueError, RecursionError):
        raise MalformedFormError("its JSON is nested too deep, or a number is too long") from None


def _question(given: _Json, number: int) -> Question:
    name = _text(given, "id") or f"q{number}"
    cards = [card for item in _list(given, "cards") if (card := _card(item))]
    options = _options(given, cards)
    kind = _type(_text(given, "type").lower(), options, cards)
    if kind == "switch":
        options = [Option(label="Yes", value="true"), Option(label="No", value="false")]
    elif kind not in _CHOICES:
        options = []
    low, high, most = (_number(given, key) for key in ("min", "max", "maxSelections"))
    if low is not None and high is not None and low > high:
        low, high = high, low
    question = Question(
        id=name,
        label=_text(given, "label", "prompt") or name,
        type=kind,
        options=options,
        cards=cards if options else [],
        required=_text(given, "required") == "true",
        help=_text(given, "help"),
        placeholder=_text(given, "placeholder"),
        allow_custom=kind != "switch" and _text(given, "allowCustom") != "false",
        custom_label=_text(given, "customLabel"),
        custom_placeholder=_text(given, "customPlaceholder"),
        max_selections=int(most) if kind == "checkbox" and most and most >= 1 else None,
        min=low,
        max=high,
        step=_number(given, "step"),
        multiple=_text(given, "multiple") == "true",
        accept=_text(given, "accept"),
    )
    question.default = _default(question, given.get("defaultValue", given.get("default")))
    return question


def _type(written: str, options: list[Option], cards: list[Card]) -> QuestionType:
    kind = _TYPES.get(written, "text") if written else "direction-cards" if cards else "radio"
    return "text" if kind in _CHOICES and not options else kind


def _options(given: _Json, cards: list[Card]) -> list[Option]:
    """A card is an option too, whether or not it is listed as one."""
    by_value: dict[str, Option] = {}
    for card in cards:
        by_value.setdefault(card.id, Option(label=card.label, value=card.id, description=card.mood))
    card_labels = {card.label for card in cards}
    for item in _list(given, "options"):
        fields = item if isinstance(item, dict) else {"label": item}
        label = _text(fields, "label", "value", "id")
        value = _text(fields, "value", "id") or label
        if label and value not in card_labels:
            option = Option(label=label, value=value, description=_text(fields, "description"))
            by_value.setdefault(value, option)
    return list(by_value.values())


def _card(given: object) -> Card | None:
    if not (isinstance(given, dict) and _text(given, "id", "label")):
        return None
    return Card(
        id=_text(given, "id", "label"),
        label=_text(given, "label", "id"),
        mood=_text(given, "mood"),
        references=_texts(given, "references")[:_MOST_REFERENCES],
        palette=_texts(given, "palette")[:_MOST_COLORS],
        display_font=_text(given, "displayFont"),
        body_font=_text(given, "bodyFont"),
    )


def _default(question: Question, given: object) -> list[str]:
    """As much of it as the question would take for an answer."""
    values = []
    for item in given[:_MOST_DEFAULTS] if isinstance(given, list) else [given]:
        with suppress(WrongAnswerError):
            values += values_of(question, item)
    return list(dict.fromkeys(values))[: question.max_selections if question.takes_several else 1]


def _text(given: _Json, *keys: str) -> str:
    """Under the first key that has any."""
    return next(filter(None, (as_text(given.get(key)) for key in keys)), "")


def _texts(given: _Json, key: str) -> list[str]:
    return list(filter(None, map(as_text, _list(given, key))))


def _list(given: _Json, key: str) -> list[object]:
    items = given.get(key)
    return items if isinstance(items, list) else []


def _number(given: _Json, key: str) -> float | None:
    with suppress(ValueError):
        if math.isfinite(number := float(_text(given, key))):
            return number
    return None
