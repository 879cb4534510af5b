"""How far a value can be trusted when some of the CSS, or of the markup, is out of sight.

Each declaration has a firmness, and each box a bar. What does not reach the bar is unknown.
"""

from enum import IntEnum


class Firmness(IntEnum):
    # The browser's own. A whole page whose CSS was all read asks for no more.
    DEFAULT = 0
    # Nothing sets it here. Enough in a fragment, whose host may restyle tags but no more.
    ABSENT = 1
    # Asked of a box that something unseen may style: a fragment's root, or a class from its host.
    DECLARED = 2
    # Written after the last sheet that could not be read.
    LATER = 3
    # In a `style` attribute, or `!important`. Asked of an element whose class is computed.
    FORCED = 4
    # Asked of an element whose `style` is computed, and reached by nothing.
    UNREACHABLE = 5
