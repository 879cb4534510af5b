"""Settles which agent, and which copy of it, a run starts. Detection goes the same way."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import anyio
from anyio import to_thread

from od_lsp.agents.finding.locate import Installed, copies_of, override_fault, profile_named
from od_lsp.agents.finding.patience import probe_slots
from od_lsp.agents.finding.probes import Greeting, Prober
from od_lsp.agents.finding.search import Search, search_for
from od_lsp.agents.profiles import Profile, bin_variable, profiles_in
from od_lsp.config.user import UserConfig
from od_lsp.errors import UserError

_SUGGESTED = 3
_SEE_DOCTOR = "`od-lsp doctor` shows where it looked."


class Tried(NamedTuple):
    installed: Installed
    greeting: Greeting


async def try_in_turn(copies: Sequence[Installed], slots: anyio.CapacityLimiter) -> list[Tried]:
    """As far as the first that starts: a stale shim must not hide a working copy."""
    tried = []
    for installed in copies:
        tried.append(Tried(installed, await Prober(installed, slots).greet()))
        if tried[-1].greeting.can_start:
            break
    return tried


async def choose_agent(
    config: UserConfig, agent_id: str | None, *project_folders: Path
) -> Installed:
    """The one named, or else the first installed that needs no setting up."""
    search = await to_thread.run_sync(search_for, *project_folders)
    copies = await to_thread.run_sync(lambda: list(_candidates(config, agent_id, search)))
    if len(copies) == 1:
        return copies[0]  # with nothing to choose, the run itself shows whether it starts
    tried = await try_in_turn(copies, probe_slots())
    if tried[-1].greeting.can_start:
        return tried[-1].installed
    faults = [f"{each.greeting.problem}" for each in tried[:_SUGGESTED]]
    raise UserError("\n".join([*faults, how_to_mend(copies[0].profile)]))


def likely_agent(config: UserConfig, agent_id: str | None, *project_folders: Path) -> Profile:
    """What `choose_agent` settles on unless that cannot start. It starts nothing to find out."""
    return next(_candidates(config, agent_id, search_for(*project_folders))).profile


def _candidates(config: UserConfig, agent_id: str | None, search: Search) -> Iterator[Installed]:
    """At least one, or else it raises."""
    if agent_id:
        profile = profile_named(config, agent_id)
        if not (copies := copies_of(profile, search)):
            raise UserError(not_found_message(profile, search))
        yield from copies
        return
    profiles = list(profiles_in(config).values())
    has_found = False
    unready: list[Profile] = []
    for profile in profiles:
        copies = copies_of(profile, search)
        if profile.needs:
            unready += [profile] * bool(copies)
        elif copies:
            has_found = True
            yield from copies
        elif not has_found and (fault := override_fault(profile, search)):
            raise UserError(fault)  # a slip of the pen must not send the work to another vendor
    if not has_found:
        none_found = f"{none_found_message(profiles, search)} {_SEE_DOCTOR}"
        raise UserError(unready[0].needs if unready else none_found)


def how_to_mend(profile: Profile) -> str:
    if profile.override:
        return f"Mend it, or change {profile.override.setting}."
    variable = bin_variable(profile.id)
    return f"Install it again with {profile.agent.install}, or set {variable} to a copy that works."


def not_found_message(profile: Profile, search: Search) -> str:
    agent = profile.agent
    return override_fault(profile, search) or (
        f"{agent.name} was not found. Looked for {' and '.join(agent.executables)} in "
        f"{search.describe()}.\n"
        f"Install it with {agent.install}, or set {bin_variable(profile.id)} to its path."
    )


def none_found_message(profiles: Sequence[Profile], search: Search) -> str:
    first, *others = (profile.agent for profile in profiles[:_SUGGESTED])
    return "\n".join(
        [
            f"No agent CLI was found in {search.describe()}. Install one, such as:",
            *(f"  {agent.name}, with {agent.install}" for agent in (first, *others)),
            f"If you have one, set a variable such as {bin_variable(first.id)} to its path.",
        ]
    )
