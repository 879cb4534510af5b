"""od.toml as a JSON schema. `python -m` on this module rewrites the VS Code extension's copy."""

import json
from pathlib import Path
from typing import Any

from od_lsp.config.schema import ProjectTable
from od_lsp.config.settings import LEVELS
from od_lsp.lint.catalogue import catalogue
from od_lsp.lint.rule import Rule

SCHEMA_FILE = Path(__file__).parents[3] / "editors/vscode/schemas/od.schema.json"

_Schema = dict[str, Any]

_MEANINGS = {
    "preset": "Which rules are on.",
    "rules": "A severity, on or off for each rule, or a table with its severity and thresholds.",
    "ignore": "Files that are never linted: patterns as in .gitignore, relative to this file.",
    "overrides": "Settings for some files only. Later ones win.",
    "paths": "The files that this is for: patterns as in .gitignore.",
    "site-root": "The folder in which an address such as /css/a.css is looked for.",
    "brand": "The brand's file or package. By default, the nearest DESIGN.md.",
    "agent": "The id of the agent that a run uses.",
    "instructions": "Added to every prompt.",
    "repair-rounds": "How often findings go back to the agent. It can only lower your own limit.",
    "metadata": "What is settled, so that no agent asks.",
    "kind": "What is being made.",
    "platform": "Where it will be seen.",
    "fidelity": "How finished it should look.",
    "slides": "How many slides a deck has.",
}


def config_schema() -> _Schema:
    """In draft 7, with no `$ref` beside another key, which is what TOML tools read."""
    model = ProjectTable.model_json_schema()
    rules = {rule.id: _entry(rule) for rule in catalogue().values()}
    return {
        "$schema": "http://json-schema.org/draft-07/schema#",
        "$comment": f"Generated: python -m {__spec__.name}",
        "title": "od.toml",
        **_plain(model, model["$defs"]),
        "definitions": {"level": {"enum": list(LEVELS)}, "rules": _table(rules)},
    }


def _plain(node: _Schema, tables: _Schema) -> _Schema:
    """Without Python's names, or its defaults and nulls, which stand for a key that is left out."""
    node = node.get("anyOf", [node])[0]
    if "$ref" in node:
        node = tables[node["$ref"].rpartition("/")[2]]
    plain = {key: node[key] for key in ("type", "enum", "minimum", "maximum") if key in node}
    if "items" in node:
        plain["items"] = _plain(node["items"], tables)
    if "properties" in node:
        keys = {name: _key(name, inner, tables) for name, inner in node["properties"].items()}
        plain |= _table(keys) | {key: node[key] for key in node.keys() & {"required"}}
    return plain


def _key(name: str, node: _Schema, tables: _Schema) -> _Schema:
    shape = {"allOf": [_defined("rules")]} if name == "rules" else _plain(node, tables)
    return {"description": _MEANINGS[name], **shape}


def _entry(rule: Rule) -> _Schema:
    thresholds = {
        name: {"type": "number", "minimum": 0, "default": value}
        for name, value in rule.thresholds.items()
    }
    default = rule.severity if "recommended" in rule.presets else "off"
    return {
        "description": f"{rule.summary} By default: {default}.",
        "anyOf": [_defined("level"), _table({"severity": _defined("level"), **thresholds})],
    }


def _defined(name: str) -> _Schema:
    return {"$ref": f"#/definitions/{name}"}


def _table(keys: _Schema) -> _Schema:
    return {"type": "object", "properties": keys, "additionalProperties": False}


def schema_text() -> str:
    return json.dumps(config_schema(), indent=1, ensure_ascii=False) + "\n"


if __name__ == "__main__":
    SCHEMA_FILE.write_text(schema_text(), encoding="utf-8")
