import json

import psutil

from tests.support.site import wait_until


def is_alive(pid):
    try:
        return psutil.Process(pid).status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def agent_family(site):
    """The ids that a scripted agent's `start_children()` left."""
    record = site.path.parent / "pids"
    wait_until(record.exists)
    return json.loads(record.read_text())


def assert_all_end(pids):
    wait_until(
        lambda: not any(map(is_alive, pids)), lambda: f"alive: {list(filter(is_alive, pids))}"
    )
