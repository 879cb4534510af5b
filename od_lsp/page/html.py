"""HTML, parsed as a browser parses it."""

from selectolax.lexbor import LexborHTMLParser, LexborNode

from od_lsp.page.scanner import TAG_STAMP, TEXT_STAMP, scan
from od_lsp.page.tree import SPACE, Document, Element, append_element, close_tree
from od_lsp.text.source import Source


def parse_html(source: Source, text: str | None = None) -> Document:
    """Parse the source, or `text` in its place. The content of `<template>` is inert: left out."""
    found, stamped = scan(source, source.text if text is None else text)
    elements: list[Element] = []
    root = LexborHTMLParser(stamped.encode("utf-8", "replace")).root
    pending: list[tuple[LexborNode | None, Element | None]] = [(root, None)]
    while pending:
        node, parent = pending.pop()
        while node is not None:
            if node.is_element_node:
                attributes = {name: value or "" for name, value in node.attributes.items()}
                stamp = attributes.pop(TAG_STAMP, "")
                tag = found.tags[int(stamp)] if _is_index(stamp, len(found.tags)) else None
                pending.append((node.next, parent))
                parent = append_element(elements, parent, (node.tag or "").lower(), attributes, tag)
                node = None if tag and tag.content else node.first_child
                continue
            if parent and node.is_text_node:
                stamps = TEXT_STAMP.findall(node.text_content or "")
                texts = [found.texts[int(n)] for n in stamps if _is_index(n, len(found.texts))]
                parent.children += texts or [SPACE]
            node = node.next
    return Document(source, found, close_tree(elements))


def _is_index(stamp: str, count: int) -> bool:
    """A page can hold text that looks like a stamp."""
    return stamp.isdecimal() and len(stamp) < 10 and int(stamp) < count
