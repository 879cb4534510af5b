import os
import signal
import sys

import pytest

from tests.support.processes import assert_all_end
from tests.support.site import wait_until

PAGES = 12
TWO_CORES = "\nos.sched_getaffinity = lambda _: {0, 1}\nPARENT = os.getpid()"

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the probes need forked workers")


@pytest.fixture(autouse=True)
def pages(site):
    site.write("a.css", "a { color: #6366f1 }")
    site.write("bad.svg", "<svg><g></svg>")
    for number in range(PAGES):
        site.write(f"{number}.html", f"<link rel=stylesheet href=a.css><h1>🚀 <a>{number}</a></h1>")


def alone(site):
    site.add_rule("def check(page): return ()\nos.sched_getaffinity = lambda _: {0}")
    report = site.lint("--no-cache")
    assert (len(report["findings"]), len(report["errors"])) == (PAGES + 1, 1)
    return report


def test_workers_share_many_files_and_change_nothing_in_the_report(site):
    expected = alone(site)
    site.add_rule(
        "def check(page): os.write(2, b'%d ' % (os.getpid() - PARENT)); return ()" + TWO_CORES
    )
    assert site.lint() == expected
    linters = set(site.run("lint", "--no-cache").stderr.split())
    assert len(linters) == 2
    assert "0" not in linters
    assert site.run("lint", "--no-cache", "1.html", "2.html").stderr.split() == ["0", "0"]


def test_spawned_workers_do_the_same(site):
    expected = alone(site)
    # A thread rules out forking, and only this process has the probe.
    thread = (
        "\nimport threading; threading.Thread(target=time.sleep, args=[99], daemon=True).start()"
    )
    site.add_rule("def check(page): yield Flag(page.source.at(0, 1), 'Here.')" + TWO_CORES + thread)
    assert site.lint() == expected


@pytest.mark.parametrize("fatal", ["3.html", ".html"])
def test_a_worker_that_dies_loses_no_file(site, fatal):
    expected = alone(site)
    site.add_rule(
        f"""def check(page):
            if os.getpid() != PARENT and page.source.path.name.endswith({fatal!r}):
                open("died", "w").close()
                os.kill(os.getpid(), 9)
            return (){TWO_CORES}"""
    )
    assert site.lint() == expected
    assert (site / "died").exists()


@pytest.mark.parametrize("how", ["ctrl-c", "kill"])
def test_no_worker_outlives_the_command(site, how):
    site.add_rule(
        f"""def check(page):
            open(f"{{os.getpid()}}.pid", "w").close()
            while os.getppid() == PARENT:
                time.sleep(0.01)
            return (){TWO_CORES}"""
    )
    with site.start("lint", start_new_session=True) as process:
        wait_until(lambda: len(list(site.path.glob("*.pid"))) == 2)
        if how == "ctrl-c":
            os.killpg(process.pid, signal.SIGINT)
        else:
            process.kill()
        assert process.communicate() == (b"", b"")
    assert process.returncode == (130 if how == "ctrl-c" else -9)
    assert_all_end([int(path.stem) for path in site.path.glob("*.pid")])
    assert list(site.home.rglob("*.tmp")) == []
