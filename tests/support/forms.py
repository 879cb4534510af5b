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
