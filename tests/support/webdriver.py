"""What a test does in any browser that speaks one of the two WebDriver protocols."""

import json
from abc import ABC, abstractmethod

from tests.support.servers import eventually

POINT = """(selector, words) => {
    if (document.getAnimations().some(each => each.playState === "running")) return null;
    const matches = [...document.querySelectorAll(selector)];
    const found = matches.find(each => each.textContent.includes(words));
    found?.scrollIntoView({ block: "nearest" });
    const { x, y } = found?.getBoundingClientRect() ?? { x: 0, y: 0 };
    const at = { x: Math.round(x) + 12, y: Math.round(y) + 16 };
    return found?.contains(document.elementFromPoint(at.x, at.y)) ? at : null;
}"""


class Browser(ABC):
    @abstractmethod
    def open(self, url): ...

    @abstractmethod
    def evaluate(self, script): ...

    @abstractmethod
    def perform(self, actions): ...

    @abstractmethod
    def choose_file(self, selector, path): ...

    @abstractmethod
    def errors(self): ...

    def press(self, words):
        self._move_mouse([self._point("button, a", words)])

    def drag(self, source, *places):
        """With no place to go, it is a click."""
        self._move_mouse([self._point(selector) for selector in (source, *places)])

    def _point(self, selector, words=""):
        """Near the corner of the first that matches, once it lies still with nothing over it."""
        script = f"({POINT})({json.dumps(selector)}, {json.dumps(words)})"
        return eventually(lambda: self.evaluate(script))

    def _move_mouse(self, points):
        first, *path = points
        steps = [{"type": "pointerMove", **first}, {"type": "pointerDown", "button": 0}]
        steps += [{"type": "pointerMove", **each, "duration": 60} for each in path]
        steps.append({"type": "pointerUp", "button": 0})
        self.perform([{"type": "pointer", "id": "mouse", "actions": steps}])
