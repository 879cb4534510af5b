"""What a later turn of a conversation sends, given what the agent still has."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from od_lsp.prompt.cache import fingerprints
from od_lsp.prompt.compose import CUE
from od_lsp.prompt.sections import Band, Prompt, Section, fenced, paragraphs

_LONGEST_TRANSCRIPT = 40_000
_LONGEST_SAYING = 8_000
_PROSE_OF = {"design-system": "design", "deck-frame": "deck", "delivery": "delivery-files"}


class Exchange(NamedTuple):
    # The brief, and each message that was sent while the turn ran.
    asked: Sequence[str]
    reply: str
    files: Sequence[str] = ()


def for_resumed(prompt: Prompt, seen: Mapping[str, str], prose: Mapping[str, str]) -> Prompt:
    """Only what has changed. It goes in the message, as some CLIs freeze their system prompt."""
    now = fingerprints(prompt)
    unseen = [s for s in prompt.sections if s.id not in now or now[s.id] != seen.get(s.id)]
    notes = [prose["changed"]] if any(section.band < Band.TURN for section in unseen) else []
    if dropped := sorted(name for name in seen.keys() - now.keys() if not name.startswith(CUE)):
        notes.append("\n- ".join([prose["dropped"], *(_title(name, prose) for name in dropped)]))
    preface = [Section(id="changes", band=Band.TURN, text=paragraphs(*notes))] if notes else []
    return Prompt.of([*preface, *unseen])


def _title(name: str, prose: Mapping[str, str]) -> str:
    """The agent has seen a section's heading, and never its id."""
    text = prose.get(_PROSE_OF.get(name, name.replace("design-system:", "design-")))
    return text.partition("\n")[0].lstrip("# ") if text else name.replace(":", ": ")


def seen_after_resuming(prompt: Prompt, seen: Mapping[str, str]) -> dict[str, str]:
    return {name: seen[name] for name in seen if name.startswith(CUE)} | fingerprints(prompt)


def with_transcript(
    prompt: Prompt, earlier: Sequence[Exchange], prose: Mapping[str, str]
) -> Prompt:
    """For an agent that has none of the conversation. Its first turn and its last ones stay."""
    if not earlier:
        return prompt
    first, *later = (
        paragraphs(f"## Turn {number}", _told(each)) for number, each in enumerate(earlier, 1)
    )
    while len(later) > 1 and len(first) + sum(map(len, later)) > _LONGEST_TRANSCRIPT:
        del later[0]
    text = paragraphs(prose["transcript"], first, *later)
    at = sum(section.band < Band.TURN for section in prompt.sections)
    transcript = Section(id="transcript", band=Band.TURN, text=text)
    return Prompt.of([*prompt.sections[:at], transcript, *prompt.sections[at:]])


def retold(
    opening: Prompt,
    since: Sequence[Exchange],
    message: str,
    prose: Mapping[str, str],
    *,
    quotes_files: bool,
) -> Prompt:
    """A message in the middle of a run, for an agent that has forgotten how the run began."""
    outdated = ("file-text", "findings") if quotes_files else ()
    text = paragraphs(prose["so-far"], *map(_told, since), message)
    kept = (section for section in opening.sections if section.id not in outdated)
    return Prompt.of([*kept, Section(id="so-far", band=Band.TURN, text=text)])


def answers_message(answers: str, prose: Mapping[str, str]) -> str:
    return paragraphs(answers, prose["answered"])


def repair_message(findings: str, texts: Mapping[str, str], prose: Mapping[str, str]) -> str:
    """`texts` are the files by name, for an agent that cannot read them."""
    shown = [paragraphs(fenced(name), fenced(text)) for name, text in texts.items()]
    return paragraphs(
        prose["repair"], findings.strip(), *[prose["repair-plain"]] * bool(shown), *shown
    )


def _told(exchange: Exchange) -> str:
    parts = [f"The user:\n{fenced(said[:_LONGEST_SAYING])}" for said in exchange.asked if said]
    if exchange.reply.strip():
        parts.append(f"The designer:\n{fenced(exchange.reply[-_LONGEST_SAYING:])}")
    if exchange.files:
        listed = "\n".join(exchange.files[:50])
        parts.append(f"Files written:\n{fenced(listed)}")
    return paragraphs(*parts)
