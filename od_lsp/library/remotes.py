"""Reads the address of a git repository."""

import re
from pathlib import PurePosixPath
from typing import NamedTuple
from urllib.parse import unquote

from od_lsp.errors import UserError

PROTOCOLS = ("https", "http", "ssh", "git", "file")

# No part that git hands to another program may start with a dash.
_URL = re.compile(rf"(?:{'|'.join(PROTOCOLS)})://(?!-)(?![^/]*@-)\S.*")
_SCP = re.compile(r"\w[\w.-]*@\w[\w.-]*:(?![:-])\S+")
# As a browser shows a folder or a file on GitHub or GitLab.
_PAGE = re.compile(
    r"(?P<url>https://github\.com/[^/]+/[^/]+|https://[^/]+/.+?(?=/-/))(?:/-)?"
    r"/(?:tree|blob)/(?P<ref>[^/?#]+)(?P<folder>/[^?#]*)?(?:[?#].*)?"
)
_CREDENTIALS = re.compile(r"(?<=://)[^/\s]+@")


class Remote(NamedTuple):
    url: str
    # A branch or a tag.
    ref: str | None = None
    # Inside the repository.
    folder: str = ""

    @property
    def name(self) -> str:
        last = re.split("[/:]", self.url.rstrip("/").removesuffix("/.git"))[-1]
        return re.sub(r"[^\w.-]+", "-", unquote(last).removesuffix(".git")).strip(".-") or "entry"


def remote_of(source: str, ref: str | None = None, subfolder: str = "") -> Remote | None:
    """None if it is no such address."""
    if page := _PAGE.fullmatch(source):
        source, ref = page["url"], ref or page["ref"]
        subfolder = f"{unquote(page['folder'] or '')}/{subfolder}"
    elif not (_URL.fullmatch(source) or _SCP.fullmatch(source)):
        return None
    folder = PurePosixPath(subfolder.strip("/"))
    if ".." in folder.parts or re.search(r"[\\\0]", subfolder):
        raise UserError(f'The folder "{folder}" leads out of its repository.')
    return Remote(source, ref, "/".join(folder.parts))


def without_credentials(text: str) -> str:
    return _CREDENTIALS.sub("", text)
