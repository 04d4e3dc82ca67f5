"""Keep the analysis in step with the points, without holding up a key when there are many."""

from collections.abc import Callable
from concurrent.futures import Future, wait

from fitline.maths.model import Confidence, Model
from fitline.workspace.analysis import Analysis
from fitline.workspace.dataset import Dataset
from fitline.workspace.threads import in_thread

FEW = 1_000  # points that are fitted with no thread
MANY = 50_000  # points whose fit only their first picture waits for
PATIENCE = 0.035  # seconds for which a picture waits for its line


class Fitter:
    """Until it has a `wake`, it fits on the spot. That must lead to `collect` being called on the app's thread.

    A fit of many begins only at `go_on`, once the key's own frame is out: sharing the interpreter would slow that down.
    """

    def __init__(self) -> None:
        self.wake: Callable[[], object] | None = None
        self._shown: Analysis | None = None
        self._wanted: Analysis | None = None  # what a stand-in is shown for
        self._in_hand: Analysis | None = None
        self._working: Future[Analysis] | None = None

    def analysis(self, dataset: Dataset, model: Model, confidence: Confidence) -> Analysis:
        shown, now = self._shown, (dataset, dataset.points.revision, model, confidence)
        if shown is None or (shown.dataset, shown.revision, shown.model, shown.confidence) != now:
            new = Analysis(dataset, model, confidence)
            if self.wake is None or new.n <= FEW:
                self._shown, self._wanted = new.work_out(), None
            else:
                self._shown, self._wanted = new.stand_in(shown), new
                if new.n < MANY or not (shown and shown.n):
                    self.go_on(PATIENCE)
        assert self._shown
        return self._shown

    def collect(self) -> None:
        if not (self._working and self._working.done()):
            return
        working, self._working = self._working, None
        if self._in_hand is self._wanted:
            self._wanted, self._shown = None, working.result()
        elif self._wanted and not working.exception():  # a point that moves in mid-sum may spoil it
            self._shown = self._wanted.stand_in(working.result())  # overtaken, but nearer than what is shown

    def go_on(self, patience: float = 0.0) -> None:
        """Begin the fit that is wanted, unless one is under way. If it ends within `patience`, it is shown at once."""
        if (wanted := self._wanted) and self._working is None:
            self._in_hand, self._working = wanted, in_thread(lambda: _for_the_screen(wanted))
            if patience and wait([self._working], patience).done:
                self.collect()
            else:
                self._working.add_done_callback(lambda _: self.wake and self.wake())


def _for_the_screen(analysis: Analysis) -> Analysis:
    """With all that drawing will ask of it."""
    try:
        if result := analysis.work_out().result:
            _ = result.uncertainty.stderrs, result.findings, result.influences
    except MemoryError:
        analysis.result, analysis.why_no_line = None, "There is not enough memory for this fit."
    return analysis
