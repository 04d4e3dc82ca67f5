"""From one step of a lesson to the next."""

from collections import Counter

from fitline.controls.session import Session
from fitline.controls.state.lesson import Play, Scene
from fitline.controls.teaching import goals
from fitline.controls.teaching.figures import with_figures
from fitline.controls.teaching.scene import arrange, aspects, dataset_of, excluded_points, fitted_points
from fitline.maths.curve import Curve
from fitline.maths.descent.diagnosis import diagnose
from fitline.workspace.lessons.card import Card
from fitline.workspace.lessons.lesson import Pair
from fitline.workspace.running.timeline import latest_step

STRAYED = (
    "You have changed {}, so this step no longer fits. Try whatever you like: `Tab` puts things back as they were."
)
DEAD_END = "Descent has ended ({}) without getting there. Tab passes over this task."


def begin_step(session: Session, play: Play) -> None:
    step, workspace = play.lesson.steps[len(play.scenes)], session.workspace
    arrange(session, step.setup)
    points = fitted_points(session), excluded_points(session)
    play.scenes.append(Scene(aspects(session), *points, workspace.bookmark(), with_figures(step.text, workspace)))
    play.strayed, play.points_checked = "", None


def follow(session: Session, play: Play) -> None:
    """Move on past each step that is done."""
    while not play.is_at_end:
        had_strayed, play.strayed = play.strayed, _strayed(session, play)
        if had_strayed and not play.strayed:  # what descent did meanwhile is no part of the lesson
            _put_descent_back(session, play.scenes[-1])
        goal = play.step.goal
        if play.strayed or not goal or not goals.is_done(session, goal, play.scenes[-1]):
            break
        if "step" in goal:  # one frame may have taken many
            session.workspace.paused = True
            if latest_step(session.workspace.runs) > goal["step"]:
                session.workspace.step_back(goal["step"])
        begin_step(session, play)
    is_stuck = goals.is_out_of_reach(session, play.step.goal, play.scenes[-1])
    play.dead_end = DEAD_END.format(diagnose(session.workspace.runs[0]).status) if is_stuck else ""


def _strayed(session: Session, play: Play) -> str:
    step, scene, analysis = play.step, play.scenes[-1], session.workspace.analysis
    if play.points_checked is None or play.points_checked[0] is not analysis:
        play.points_checked = analysis, goals.points_strayed(session, step, scene)
    return "the points" if play.points_checked[1] else goals.setting_strayed(session, step, scene)


def card(play: Play) -> Card:
    lesson, step = play.lesson, play.step
    place = lesson.title, play.index + 1, len(lesson.steps)
    if play.strayed:
        return Card(*place, STRAYED.format(play.strayed))
    # A prediction is judged once the tasks that test it are done.
    asked = next((index for index in reversed(range(play.index)) if not lesson.steps[index].goal), -1)
    if step.goal or asked not in play.predictions or (right := lesson.steps[asked].answer) is None:
        return Card(*place, play.scenes[-1].text, step.choices, play.dead_end)
    said, answer = (lesson.steps[asked].choices[number - 1] for number in (play.predictions[asked], right))
    verdict = f'Yes, "{said}".' if said == answer else f'You said "{said}"; it is "{answer}".'
    return Card(*place, play.scenes[-1].text, step.choices, verdict, said == answer)


def go_on(session: Session, play: Play, choice: int | None = None) -> None:
    """From a question, or something that was read. The next step takes it that descent is where this one left it."""
    play.predictions.pop(play.index, None)
    if choice:
        play.predictions[play.index] = choice
    if not play.step.free:
        _put_descent_back(session, play.scenes[-1])
    begin_step(session, play)


def go_back(session: Session, play: Play) -> None:
    if play.index:
        play.scenes.pop()
    put_back(session, play)


def put_back(session: Session, play: Play, with_points: bool = True) -> None:
    scene = play.scenes[-1]
    if with_points:
        _set_points(session, play, scene.fitted, scene.excluded)
    cursor = {name: value for name, value in play.step.setup.items() if name == "cursor"}
    arrange(session, {**scene.aspects, **cursor})
    session.workspace.go_to(scene.descent)
    play.strayed, play.points_checked = "", None


def _put_descent_back(session: Session, scene: Scene) -> None:
    workspace = session.workspace
    workspace.paused = scene.aspects["paused"]
    if workspace.paused and workspace.runs is not scene.descent.runs:
        workspace.go_to(scene.descent)


def _set_points(session: Session, play: Play, fitted: Counter[Pair], excluded: Counter[Pair]) -> None:
    """As an edit, so that undo brings back what the learner had made."""
    workspace = session.workspace
    is_same = workspace.analysis.n == fitted.total() and fitted_points(session) == fitted
    if not (is_same and excluded_points(session) == excluded):
        dataset = dataset_of(play.lesson, play.origin, list(fitted.elements()), list(excluded.elements()))
        bookmark = workspace.bookmark()
        workspace.history.replace_dataset(dataset, "the lesson's change to the points")
        workspace.go_to(bookmark)
        session.view_state.follow_data(even_if_steered=True)


def demonstrate(session: Session, play: Play) -> None:
    """Do the task for the learner. One that descent has to do is set going, and one that cannot be done is passed."""
    workspace, goal, scene = session.workspace, play.step.goal, play.scenes[-1]
    fit = workspace.analysis.fit
    if goal.keys() & {"add", "drop"}:
        excluded = scene.excluded + Counter(goal.get("drop", ())) - Counter(goal.get("add", ()))
        _set_points(session, play, goals.wanted_points(goal, scene), excluded)
    if fit and (lacking := goal.get("points", 0) - fit.n) > 0:
        more = Counter({(fit.sums.x_mean, fit.sums.y_mean): lacking})
        _set_points(session, play, fitted_points(session) + more, excluded_points(session))
    arrange(session, goal)
    if goal.get("best_rate"):
        workspace.use_best_rate()
    if fit and "error" in goal:
        workspace.own_line = Curve.line(fit.m, fit.b)
    if "cursor_between" in goal:
        arrange(session, {"view": goal.get("view", scene.aspects["view"])})
        if session.view_state.has_chart:
            arrange(session, {"cursor": (sum(goal["cursor_between"]) / 2, session.view_state.cursor[1])})
    if "step" in goal and goal["step"] < latest_step(workspace.runs):
        workspace.step_back(goal["step"])
    if goals.is_done(session, goal, scene):
        return
    if goal.keys() & {"step", "status"} and any(map(workspace.is_moving, workspace.runs)):
        session.say("" if workspace.paused else "Descent is on its way, and > makes it faster.")
        workspace.paused = False
    else:
        session.say("That task could not be done from there, so it is passed over.")
        begin_step(session, play)
