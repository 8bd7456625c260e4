"""Uses a page through its markup, as a person would through a browser."""

import asyncio
import itertools
import json

from rollunder.web.ui.screen import Use

BOXES = ("input", "select", "textarea")


def nodes(node):
    if isinstance(node, tuple):
        yield node
        for child in node[2]:
            yield from nodes(child)


def words(node):
    if isinstance(node, tuple):
        return " ".join(filter(None, map(words, node[2])))
    return node or ""


def name_of(node):
    return node[1].get("aria-label") or words(node)


class Driver:
    """It is also the page's browser. Only what is on top, a dialog or the page, can be reached."""

    def __init__(self, make, **query):
        self.query, self.went, self.downloads = query, [], {}
        self.loop, self._pictures = asyncio.new_event_loop(), itertools.count()
        self.page = make(self)
        self.send(None)

    def redraw(self):
        self.tree = self.page.draw()
        json.dumps(self.tree)  # as it has to be sent

    def go(self, url):
        self.went.append(url)

    def download(self, name, content):
        self.downloads[name] = content

    def send(self, use):
        async def on_the_loop():
            earlier = set(self.page.tasks)
            if use is not None:
                self.page.use(use)
            await asyncio.gather(*self.page.tasks - earlier, return_exceptions=True)
            await asyncio.sleep(0)
            self.redraw()

        self.loop.run_until_complete(on_the_loop())

    def use(self, act, fields=()):
        self.send(Use(act, dict(fields), self.page.moment(), next(self._pictures)))

    def close(self):
        tasks = [*self.page.tasks]
        self.page.leave()
        if tasks:
            self.loop.run_until_complete(asyncio.wait(tasks))
        self.loop.close()

    def top(self, *within):
        found = [self.tree, *(node for node in nodes(self.tree) if node[0] == "dialog")][-1]
        for label in within:
            found = next(
                node
                for node in nodes(found)
                if node[0] not in BOXES and label in (node[1].get("aria-label"), node[1].get("key"))
            )
        return found

    def text(self, *within):
        return words(self.top(*within))

    def all(self, tags, *within):
        return [node for node in nodes(self.top(*within)) if node[0] in tags]

    def find(self, tags, label, *within):
        found = [node for node in self.all(tags, *within) if name_of(node) == label]
        assert found, f"No '{label}' among {[name_of(node) for node in self.all(tags, *within)]}"
        return found[0]

    def shown(self, label, *within):
        return self.find(BOXES, label, *within)[1]["shown"]

    def press(self, label, *within):
        button = self.find(["button"], label, *within)[1]
        assert not button.get("disabled")
        self.use(button["act"])

    def fill(self, label, value, *within):
        """Types in a box, picks an option by its value, or ticks with True."""
        box = self.find(BOXES, label, *within)
        if box[0] == "select":
            assert value in [option[1]["value"] for option in box[2]]
        self.send(Use(box[1]["act"], {"value": {True: "on", False: ""}.get(value, value)}))

    def submit(self, **fields):
        self.use(self.all(["form"])[0][1]["act"], fields)

    def upload(self, label, name, content):
        self.send(Use(self.find(BOXES, label)[1]["act"], file=(name, content)))

    def pick(self, button, name, *within):
        self.press(button, *within)
        self.fill("Search", name)
        self.press(name)

    def unfold(self):
        while shut := [b for b in self.all(["button"]) if b[1].get("aria-expanded") == "false"]:
            self.send(Use(shut[0][1]["act"]))
