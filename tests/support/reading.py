"""Read tables that are given as text, at once or as a slow feed."""

from fitline.files.line_report import LineReport
from fitline.files.options import ReadOptions
from fitline.files.reader import read_table, read_tables
from fitline.files.sources.chunks import Signal


class Text:
    """A source. With `step`, it is a feed that pauses after that many lines."""

    name = "t.csv"

    def __init__(self, content, step=None):
        self.data, self.step = content.encode() if isinstance(content, str) else content, step

    def chunks(self):
        if not self.step:
            yield from (self.data[start : start + (1 << 20)] for start in range(0, len(self.data), 1 << 20))
            return
        lines = self.data.splitlines(keepends=True)
        for start in range(0, len(lines), self.step):
            yield b"".join(lines[start : start + self.step])
            yield Signal.PAUSE


def table_of(content, plan=None, **options):
    return read_table(Text(content), ReadOptions(**options), plan)


def read(content, **options):
    return table_of(content, **options).pairs()


def points(pairs):
    return list(zip(pairs.x.tolist(), pairs.y.tolist(), strict=True))


def names(pairs):
    return pairs.info.x_name, pairs.info.y_name


def seconds(pairs):
    return [round(x * pairs.info.time.unit_length) / 1e6 for x in pairs.x.tolist()]


def as_feed(content, step, **options):
    """The points, the last batch and the whole report, as someone who follows the feed has them at its end."""
    found, report = [], LineReport()
    for table in read_tables(Text(content, step), ReadOptions(**options)):
        pairs = table.pairs()
        if table.replaces:
            found, report = [], LineReport()
        found += points(pairs)
        report = report.then(pairs.info.lines)
    return found, pairs, report
