"""Draw the pictures in docs/pictures, with the app's own keys and SVG export."""

from pathlib import Path

from fitline.controls.captions import captions
from fitline.controls.dispatch import press
from fitline.controls.display import draw
from fitline.controls.session import Session
from fitline.drawing.frame import TerminalStyle
from fitline.drawing.svg import as_svg
from fitline.files.options import ReadOptions
from fitline.files.reader import read_pairs
from fitline.files.sources.samples import sample_source
from fitline.maths.curve import Curve
from fitline.maths.descent.run import advance
from fitline.maths.model import Model
from fitline.workspace.dataset import Dataset, Provenance
from fitline.workspace.settings import Settings
from fitline.workspace.workspace import Race, Workspace

FOLDER = Path(__file__).parents[1] / "docs" / "pictures"


def picture(
    name: str,
    sample: str,
    keys: str,
    steps: int,
    settings: Settings | None = None,
    race: Race | None = None,
    size: tuple[int, int] = (80, 24),
) -> None:
    origin = Provenance(sample_source(sample), ReadOptions())
    workspace = Workspace(Dataset.of(read_pairs(origin.source, origin.options), origin), settings)
    workspace.set_race(race)
    workspace.accept(workspace.runs, tuple(advance(run, steps, bool(race)) for run in workspace.runs))
    session = Session(workspace, TerminalStyle())
    session.view_state.size = size
    for key in keys:
        press(session, key)
    (FOLDER / f"{name}.svg").write_text(as_svg(draw(session, captions(session))), encoding="utf-8")


if __name__ == "__main__":
    FOLDER.mkdir(exist_ok=True)
    picture("fit", "study", "kkkkkhhhhhhhhhhhh", 5, size=(100, 31))
    picture("residuals", "outlier", "2S", 200)
    picture("slope", "spring", "5LL", 2, Settings(model=Model(through_origin=True)))
    picture("crawl", "close", "4", 300, Settings(scale="raw", start=Curve.line(0.0, 0.0)))
    picture("overshoot", "spring", "4", 7, Settings(rate=0.9, model=Model(through_origin=True)))
    picture("race", "study", "3", 90, race="rules", size=(100, 28))
