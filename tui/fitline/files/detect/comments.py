"""Whether a line that starts with # is a comment, or a row whose label starts so."""

import re
from collections.abc import Sequence

from fitline.files.separator import Separator
from fitline.files.values.cells import Kind, kind_of, shape_of, shapes_of

COMMENT = re.compile(rb"[ \t]*#(?!N/A|DIV/0|VALUE!|REF!|NUM!|NAME\?|NULL!)")


def has_hash_labels(lines: list[bytes]) -> bool:
    """Whether most rows are labelled #1, #2 or the like, so that a leading # starts no comment."""
    labelled = [line for line in lines[-20:] if line.startswith(b"#") and re.match(rb"#\w+[,;\t|]", line)]
    return len(labelled) * 2 > len(lines[-20:])


class Comments:
    pattern = COMMENT.pattern  # how every comment starts

    def __init__(self, separator: Separator, kinds: list[Kind], first_column: Sequence[str]) -> None:
        self._separator, self._kinds = separator, kinds
        self._labels = set(shapes_of(first_column)) if kinds[0] is Kind.TEXT else None

    def match(self, line: bytes) -> bool:
        return bool(COMMENT.match(line)) and not self._is_row(line)

    def _is_row(self, line: bytes) -> bool:
        """Among labels, `#1 pump` and `#blue` are labels too. `#S07` among `S06` and `S08` was commented out."""
        if self._labels is None or not re.match(rb"\s*#[^\s#]", line):
            return False
        label, *cells = self._separator.split(line)
        if label[1:2].isdigit():
            return True
        if self._separator.is_spaces or len(cells) + 1 != len(self._kinds) or shape_of(label[1:]) in self._labels:
            return False
        found = {kind_of(cell) for cell, kind in zip(cells, self._kinds[1:], strict=True) if kind.is_value}
        return Kind.TEXT not in found and any(kind.is_value for kind in found)
