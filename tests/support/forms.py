"""A form with a question of each sort."""

import json

from od_lsp.studio.forms.reader import FormReader

RIDERS = {
    "id": "riders",
    "label": "Who rides?",
    "type": "checkbox",
    "options": [{"label": "Commuters", "value": "daily"}, "Tourists", "Hauliers"],
    "maxSelections": 2,
    "default": ["Commuters"],
}
LOOK = {
    "id": "look",
    "label": "Which look?",
    "type": "direction-cards",
    "allowCustom": False,
    "default": "harbour",
    "cards": [
        {
            "id": "timetable",
            "label": "Timetable",
            "mood": "Dense and exact, like the board on the pier",
            "palette": ["#102030", "oklch(70% 0.15 60)", "no colour"],
            "references": ["railway posters", "tide tables"],
            "displayFont": "'Iowan Old Style', serif",
            "bodyFont": "Charter, serif",
        },
        {"id": "harbour", "label": "Harbour", "mood": "Open and salty", "palette": ["teal"]},
    ],
}
FARES = {"id": "show-fares", "label": "Show fares?", "type": "switch", "default": True}
ROUTES = {"id": "routes", "label": "Routes", "type": "number", "min": 1, "max": 9, "default": 3}
NOTES = {"id": "notes", "label": "Anything else?", "type": "textarea"}
FERRY = [RIDERS, LOOK, FARES, ROUTES, NOTES]
DEFAULTS = {
    "riders": ["daily"],
    "look": ["harbour"],
    "show-fares": ["true"],
    "routes": ["3"],
    "notes": [],
}


def tagged(*questions):
    content = json.dumps({"title": "The ferry page", "questions": questions})
    return f'<question-form id="ferry">\n{content}\n</question-form>'


def form_of(*questions):
    (form,) = FormReader().feed(tagged(*questions))
    return form


def use_asking_agent(site, *questions):
    """It asks, and then writes the answers that it is sent to heard.txt."""
    site.use_scripted_agent(
        "_, opening, answers = prompt.rpartition('[form answers — ferry]\\n')\n"
        "if opening: write_with_tool('heard.txt', answers)\n"
        f"else: say({'A few questions. ' + tagged(*questions)!r})\n"
        "finish()"
    )


def heard(site):
    return [line for line in site.read("heard.txt").splitlines() if line.startswith("- ")]
