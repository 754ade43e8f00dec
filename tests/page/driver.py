"""The page as a user meets it: what it shows, and real clicks and keys."""

import itertools
import time

import pytest

import harness

LOADS = itertools.count()
# A page of several processes unpacks their data after it has loaded.
IS_DRAWN = "document.readyState == 'complete' && document.querySelector('#tabs a') != null"


class Page:
    def __init__(self, browser, directory):
        self.browser, self.directory = browser, directory
        self.path = directory / "page.html"

    def open(self, *arguments, text=None, route="", size=(1280, 720), cwd=None):
        """Makes a page from the command's arguments, or from a profile's text, and shows it."""
        feed = {} if text is None else {"input": text}
        made = harness.run(harness.COMMAND, "html", "-o", self.path, *arguments, *["-"] * len(feed),
                           cwd=cwd or self.directory, **feed)
        self.browser.resize(*size)
        self.load(route)
        return made

    def load(self, route):
        """Opens the page afresh, as from a bookmark. A new query keeps it from being a jump."""
        query = f"?{next(LOADS)}"
        self.browser.visit(f"{self.path.as_uri()}{query}#{route}")
        # Firefox does not wait for a page whose address ends as the last one did.
        self.wait_until(f"location.search == '{query}' && {IS_DRAWN}")

    def reload(self):
        self.evaluate("window.isOld = true")
        self.browser.reload()
        self.wait_until(f"!window.isOld && {IS_DRAWN}")

    def wait_until(self, condition):
        deadline = time.monotonic() + harness.TIMEOUT
        while not self.evaluate(condition):
            assert time.monotonic() < deadline, condition
            time.sleep(0.02)

    def evaluate(self, expression, *arguments):
        return self.browser.run(f"return {expression}", *arguments)

    def each(self, selector, expression):
        """The value of an expression in `e`, for each element."""
        return self.evaluate(
            f"[...document.querySelectorAll(arguments[0])].map(e => {expression})", selector)

    def route(self):
        return self.evaluate("location.hash.slice(1)")

    def texts(self, selector):
        return self.each(selector, "e.textContent.trim()")

    def text(self, selector):
        return " ".join(self.texts(selector))

    def rows(self, within="#view"):
        return self.each(f"{within} tbody tr", "[...e.cells].map(c => c.textContent.trim())")

    def records(self, within="#view"):
        """The rows, by their headings."""
        headings = self.texts(f"{within} thead th")
        return [dict(zip(headings, row, strict=True)) for row in self.rows(within)]

    def names(self):
        return [row[0] for row in self.rows()]

    def frames(self):
        """Each row of the flame graph as it is drawn: names, and widths in percent."""
        rows = {}
        for top, _, name, width in sorted(self.each(".frame", """[e.offsetTop, e.offsetLeft,
                e.textContent, e.offsetWidth / e.parentNode.offsetWidth]""")):
            rows.setdefault(top, []).append((name, pytest.approx(100 * width, abs=0.2)))
        return list(rows.values())

    def focused(self):
        return self.evaluate(
            "(document.activeElement.cells?.[0] ?? document.activeElement).textContent")

    def is_in_view(self, selector):
        """Whether nothing hides the middle of the element's first line."""
        return self.each(selector, """{
            const {x, y, width, height} = e.getClientRects()[0];
            return e.contains(document.elementFromPoint(x + width / 2, y + height / 2)) }""")[0]

    def fits_the_window(self):
        return self.evaluate("document.documentElement.scrollWidth <= innerWidth")

    def scroll(self, top):
        self.evaluate("document.querySelector('#view .scroll').scrollTop = arguments[0]", top)

    def scrolled(self):
        return round(self.evaluate("document.querySelector('#view .scroll').scrollTop"))

    def click(self, selector, text):
        """Clicks the first such element with this text."""
        place = self.browser.run("""
            const e = [...document.querySelectorAll(arguments[0])]
                .find(e => e.textContent.trim() == arguments[1]);
            if (!e) return null;
            const middle = () => {
                const {x, y, width, height} = e.getClientRects()[0];
                return [Math.floor(x + width / 2), Math.floor(y + height / 2)] };
            if (!e.contains(document.elementFromPoint(...middle())))
                e.scrollIntoView({block: "center"});
            return middle()""", selector, text)
        assert place, f"{text!r} is not among {self.texts(selector)}"
        self.browser.perform({"type": "pointer", "id": "mouse", "actions": [
            {"type": "pointerMove", "x": place[0], "y": place[1], "duration": 0},
            {"type": "pointerDown", "button": 0}, {"type": "pointerUp", "button": 0}]})

    def choose(self, label):
        """Takes an option of a list. A headless browser does not draw the list itself."""
        assert self.browser.run("""
            const option = [...document.querySelectorAll("option")]
                .find(e => e.textContent.startsWith(arguments[0]));
            if (!option) return false;
            option.selected = true;
            return option.parentNode.dispatchEvent(new Event("change"))""", label), label

    def press(self, *keys):
        self.browser.perform({"type": "key", "id": "keyboard", "actions": [
            {"type": action, "value": key} for key in "".join(keys)
            for action in ("keyDown", "keyUp")]})

    def back(self):
        self.evaluate("""new Promise(done => {
            addEventListener("popstate", () => setTimeout(done), {once: true});
            history.back() })""")

    def settle(self):
        self.evaluate("new Promise(done => requestAnimationFrame(() => setTimeout(done)))")
