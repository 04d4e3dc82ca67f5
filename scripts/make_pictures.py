"""Draw the pictures in docs/pictures, with the app's own keys, pacing and SVG export."""

from collections import defaultdict
from itertools import accumulate, groupby, pairwise
from pathlib import Path

from fitline.controls.captions import captions
from fitline.controls.dispatch import press
from fitline.controls.display import draw
from fitline.controls.session import Session
from fitline.drawing import svg
from fitline.drawing.frame import Frame, TerminalStyle
from fitline.files.options import ReadOptions
from fitline.files.sources.samples import sample_source
from fitline.maths.curve import Curve
from fitline.maths.descent.run import advance
from fitline.maths.model import Model
from fitline.workspace import from_table
from fitline.workspace.running.pacing import next_beat
from fitline.workspace.settings import Settings
from fitline.workspace.workspace import Workspace

FOLDER = Path(__file__).parents[1] / "docs" / "pictures"
LOOK = TerminalStyle(colours=1 << 24)
FILM_SIZE, FILM_FPS = (116, 25), 8
TILE = 12  # columns of a row that are shown and hidden together

Film = list[tuple[Frame, float]]  # each frame, and its seconds


def session_on(sample: str, keys: str, settings: Settings | None = None, size: tuple[int, int] = (80, 24)) -> Session:
    dataset = from_table.read_whole(from_table.provenance(sample_source(sample), ReadOptions()))
    session = Session(Workspace(dataset, settings), LOOK)
    session.view_state.size = size
    type_in(session, keys)
    return session


def type_in(session: Session, keys: str) -> None:
    for key in keys:
        press(session, key)
    session.say("")


def screen(session: Session) -> Frame:
    return draw(session, captions(session))


def picture(name: str, session: Session, steps: int, keys: str = "") -> None:
    workspace = session.workspace
    workspace.accept(workspace.runs, tuple(advance(run, steps, bool(workspace.race)) for run in workspace.runs))
    type_in(session, keys)
    (FOLDER / f"{name}.svg").write_text(svg.as_svg(screen(session)), encoding="utf-8")


def filmed(session: Session, most_frames: int, pause: float) -> Film:
    """Descent as the app paces it, with a pause on the last frame."""
    workspace, film = session.workspace, Film()
    while workspace.runs[0].ending is None and len(film) < most_frames:
        beat = next_beat(workspace.runs, (True,), workspace.speed, FILM_FPS)
        film.append((screen(session), beat.seconds))
        workspace.accept(workspace.runs, beat.runs)
    return [*film, (screen(session), pause)]


def animated(film: Film, still: int) -> str:
    """Each tile is drawn once for as long as it stays the same. A viewer that cannot animate shows frame `still`."""
    frames = [frame for frame, _ in film]
    times = [0.0, *accumulate(seconds for _, seconds in film)]
    width, height = frames[0].width, frames[0].height
    layers: dict[tuple[int, int], Frame] = defaultdict(lambda: Frame(width, height))
    for row in range(height):
        for left, right in pairwise(_cuts(frames, row)):
            tiles = [frame.part(left, row, right - left, 1) for frame in frames]
            for _, group in groupby(enumerate(tiles), key=lambda numbered: list(numbered[1].runs(0))):
                (first, tile), *same = group
                layers[first, first + 1 + len(same)].paste(tile, left, row)
    parts = []
    for (first, end), layer in sorted(layers.items()):
        if shapes := svg.shapes(layer):
            moments = ";".join(f"{moment / times[-1]:.4f}" for moment in (0, times[first], times[end]))
            timing = f'keyTimes="{moments}" dur="{times[-1]:.2f}s" calcMode="discrete" repeatCount="indefinite"'
            parts.append(f'<g visibility="{"visible" if first <= still < end else "hidden"}">')
            parts += [f'<animate attributeName="visibility" values="hidden;visible;hidden" {timing}/>', *shapes, "</g>"]
    return svg.document(frames[0], parts)


def _cuts(frames: list[Frame], row: int) -> list[int]:
    """Where a row can be cut into tiles without ever cutting a word."""
    cuts, width = [0], frames[0].width
    for column in range(1, width):
        in_a_word = any(
            all("!" <= char <= "~" for char in frame.chars[row, column - 1 : column + 1]) for frame in frames
        )
        if column - cuts[-1] >= TILE and not in_a_word:
            cuts.append(column)
    return [*cuts, width]


def animation() -> str:
    """A round bowl, then the valley of the unscaled numbers, then one step worked out."""
    valley = Settings(scale="raw", rate=0.026, start=Curve.line(9.0, 40.0))
    film = filmed(session_on("study", "4", Settings(rate=0.15), FILM_SIZE), 40, 1.5)
    film += filmed(session := session_on("study", "4", valley, FILM_SIZE), 14, 1.0)
    type_in(session, "6")
    return animated([*film, (screen(session), 4.0)], still=3)


if __name__ == "__main__":
    FOLDER.mkdir(exist_ok=True)
    origin, from_zero = Model(through_origin=True), Curve.line(0.0, 0.0)
    picture("fit", session_on("study", "kkkkkhhhhhhhhhhhh"), 5)
    picture("residuals", session_on("outlier", "2S"), 200)
    picture("bowl", session_on("study", "4", Settings(rate=0.15)), 3)
    picture("slope", session_on("spring", "5", Settings(model=origin)), 2, "LLLL")
    picture("step", session_on("close", "6", Settings(scale="raw", start=from_zero)), 0)
    picture("crawl", session_on("close", "4", Settings(scale="raw", start=from_zero)), 300)
    picture("overshoot", session_on("spring", "4", Settings(rate=0.9, model=origin)), 7)
    race = session_on("study", "3")
    race.workspace.set_race("rules")
    picture("race", race, 45)
    (FOLDER / "descent.svg").write_text(animation(), encoding="utf-8")
