"""The styles that earlier lints of a file worked out. The keys are content, so none goes stale."""

from od_lsp.css.media import Screen
from od_lsp.css.rule_memory import RuleMemory
from od_lsp.page.cascade import StylePool
from od_lsp.page.rulebook import CascadedPool
from od_lsp.page.style import Viewport

_MOST_LINTS = 200
_MOST_GROWTH = 4  # an edit at the root makes every style anew


class StyleMemory:
    def __init__(self) -> None:
        self.rules = RuleMemory()
        # A sheet is parsed once for its own lint, and once for all the pages that link it.
        self.linked_rules = RuleMemory()
        self.cascaded: CascadedPool = {}
        self.pool: StylePool = {}
        self.viewports: dict[Screen, Viewport] = {}
        self._context: object = None
        self._lints = self._first_size = 0

    def start_lint(self, context: object) -> None:
        """`context` is all that styles depend on but rules: `@property` and the like."""
        self._first_size = len(self.pool) if self._lints == 1 else self._first_size
        is_spent = self._lints >= _MOST_LINTS or len(self.pool) > _MOST_GROWTH * self._first_size
        if is_spent or context != self._context:
            self.cascaded, self.pool, self.viewports = {}, {}, {}
            self._context, self._lints = context, 0
        self._lints += 1
