"""Every agent that od-lsp can drive."""

import importlib
import pkgutil
from functools import cache

from od_lsp.agents import definitions
from od_lsp.agents.definition import Agent
from od_lsp.errors import UserError, unknown_name


@cache
def all_agents() -> tuple[Agent, ...]:
    return tuple(
        importlib.import_module(f"{definitions.__name__}.{module.name}").AGENT
        for module in pkgutil.iter_modules(definitions.__path__)
    )


def agent_named(agent_id: str) -> Agent:
    by_id = {agent.id: agent for agent in all_agents()}
    if agent_id not in by_id:
        raise UserError(unknown_name("agent", agent_id, by_id))
    return by_id[agent_id]
