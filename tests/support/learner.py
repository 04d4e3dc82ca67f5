"""Someone who takes a lesson, and presses only the keys that each step names."""

from support.driving import answer, new_session, press, watch


class Learner:
    def __init__(self, key, session=None):
        self.session = session or new_session()
        self.workspace = self.session.workspace
        if key:
            press(self.session, "t", key)

    card = property(lambda self: self.session.lesson.card)
    run = property(lambda self: self.workspace.run)
    fit = property(lambda self: self.workspace.analysis.fit)

    def reads(self, *phrases):
        for phrase in phrases:
            assert phrase in self.card.text
        return self

    def goes_on(self):
        assert not self.card.choices and not self.session.lesson.play.step.goal
        self._moves_on(lambda: press(self.session, "tab"))

    def predicts(self, words):
        """Returns whether the lesson counts that choice as the answer."""
        (number,) = (at for at, choice in enumerate(self.card.choices, 1) if choice == words)
        is_right = self.session.lesson.play.step.answer == number
        self._moves_on(lambda: press(self.session, str(number)))
        return is_right

    def does(self, *keys):
        """With no keys, each that the step names, once."""
        named = self.card.keys
        assert set(keys) <= set(named)
        self._moves_on(lambda: (self.presses(*keys or named), watch(self.session)))

    def presses(self, *keys):
        typing = ""
        for key in keys:
            if hasattr(self.session.conversation.question, "submit"):
                typing += "" if key == "Enter" else key
                assert key != "Enter" or answer(self.session, typing) is None
            else:
                press(self.session, key.lower() if len(key) > 1 else key)

    def repeats(self, key):
        assert key in self.card.keys
        number = self.card.number
        self._moves_on(lambda: [self.presses(key) for _ in range(60) if self.card.number == number])

    def has_finished(self):
        return self.card.number == self.card.count

    def _moves_on(self, act):
        number = self.card.number
        act()
        assert self.card.number == number + 1, self.card.text
