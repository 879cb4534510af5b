"""Replays what claude 2.1.358 printed against a scripted model."""

from pathlib import Path

import pytest

from od_lsp.agents.wire.claude import ClaudeWire


def replay(name, keep=lambda line: True):
    wire = ClaudeWire()
    lines = (Path(__file__).parent / f"recordings/claude-{name}.jsonl").read_bytes().splitlines()
    events = [event for line in filter(keep, lines) for event in wire.read(line)]
    assert wire.finished
    return events


@pytest.mark.parametrize(
    "keep", [bool, lambda line: b'"stream_event"' not in line], ids=["deltas", "whole"]
)
def test_text_arrives_once(keep):
    events = replay("write", keep)
    said = "".join(event.text for event in events if event.type == "text")
    assert said == "I will write the page.\n\nI wrote index.html."
    others = [event for event in events if event.type != "text"]
    assert [event.type for event in others] == ["tool-call", "tool-result", "file-write", "usage"]
    assert others[2].path == "/workspace/index.html"


@pytest.mark.parametrize(
    ("name", "code"),
    [
        ("http-401", "login"),
        ("no-login", "login"),
        ("http-429", "quota"),
        ("write-denied", "denied"),
    ],
)
def test_failures(name, code):
    events = replay(name)
    assert [event.code for event in events if event.type == "error"] == [code]
    assert "file-write" not in [event.type for event in events]


@pytest.mark.parametrize(
    "line",
    [b"Warning: old", b"\xff", b"[]", b'{"type": "assistant", "message": 1}', b"[" * 100_000],
    ids=["prose", "binary", "list", "wrong-shape", "deep"],
)
def test_a_strange_line_is_passed_over(line):
    assert ClaudeWire().read(line) == []
