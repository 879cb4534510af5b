"""The package, away from its checkout."""

import os
import shutil
import subprocess
import sys
import sysconfig
import zipfile

import pytest

from tests.support.site import ROOT


def run(*argv, **options):
    return subprocess.run(argv, check=True, capture_output=True, text=True, **options).stdout


@pytest.fixture
def uv():
    return os.environ.get("UV") or shutil.which("uv") or pytest.skip("uv is not installed")


def assert_works(site, executable, **env):
    site.write("a.html", "<p>Lorem ipsum")
    options = {"cwd": site.path, "env": site.env | env}
    assert "filler-copy" in run(executable, "lint", "--fail-on", "none", **options)
    assert "not looking generated" in run(executable, "prompt", "A landing page", **options)


def test_a_wheel_built_from_the_sdist_carries_its_content(site, uv, tmp_path):
    run(uv, "build", "--out-dir", tmp_path / "dist", cwd=ROOT)
    (wheel,) = (tmp_path / "dist").glob("*.whl")
    assert {"LICENSE", "NOTICE"} <= {os.path.basename(n) for n in zipfile.ZipFile(wheel).namelist()}
    run(uv, "venv", "--python", sys.executable, tmp_path / "venv")
    run(uv, "pip", "install", "--no-deps", "--python", tmp_path / "venv", wheel)
    # PYTHONPATH lends the dependencies; it does not follow the link to the checkout.
    lent = {"PYTHONPATH": sysconfig.get_path("purelib")}
    assert_works(site, tmp_path / "venv/bin/od-lsp", **lent)
    ask = "from od_lsp.lint.reports.reference import page_uri; print(page_uri('raw-hex'))"
    uri = run(tmp_path / "venv/bin/python", "-c", ask, cwd=site.path, env=site.env | lent)
    (page,) = (tmp_path / "venv").rglob("raw-hex.md")
    assert uri.strip() == page.as_uri()


def test_an_install_from_a_git_url_brings_all_that_it_needs(site, uv, tmp_path):
    repository = tmp_path / "repository"
    for name in ("od_lsp", "content", "docs"):
        shutil.copytree(
            ROOT / name, repository / name, ignore=shutil.ignore_patterns("__pycache__")
        )
    for name in ("pyproject.toml", "README.md", "LICENSE", "NOTICE"):
        shutil.copy(ROOT / name, repository)
    identity = ("-c", "user.name=test", "-c", "user.email=test@example.com")
    for arguments in (("init",), ("add", "."), (*identity, "commit", "-m", "All")):
        run("git", *arguments, cwd=repository, env=site.env)
    run(uv, "venv", "--python", sys.executable, tmp_path / "venv")
    run(uv, "pip", "install", "--python", tmp_path / "venv", f"git+{repository.as_uri()}")
    shutil.rmtree(repository)
    assert_works(site, tmp_path / "venv/bin/od-lsp")
    run(
        tmp_path / "venv/bin/python",
        "-c",
        "import od_lsp.server.stdio, od_lsp.page.svg",
        cwd=site.path,
    )
