"""Steps that a game master takes on the screens around a fight."""

import json

from playwright.sync_api import expect

from rollunder.encounters.folders import data_folder

HOSTILE = "<img src=x onerror=alert(1)>{{7*7}}' x=\\ ../$&"


def press(scope, name):
    scope.get_by_role("button", name=name, exact=True).click()


def box(scope, label):
    return scope.get_by_label(label, exact=True)


def fill(scope, **values):
    """Underscores in a label stand for spaces."""
    for label, value in values.items():
        box(scope, label.replace("_", " ")).first.fill(value)


def choose(scope, label, option):
    scope.get_by_role("combobox", name=label).first.select_option(label=option)


def group(scope, name):
    return scope.get_by_role("group", name=name, exact=True)


def region(page, name):
    return page.get_by_role("region", name=name, exact=True)


def dialog(page, title):
    return page.get_by_role("dialog", name=title)


def arrive(page, address):
    page.wait_for_url(address)
    page.wait_for_selector("[data-moment]", state="attached")


def build(page, game):
    press(page, f"New {game} encounter")
    arrive(page, "**/prepare/*")


def edit_a_copy(page, title):
    press(group(region(page, "Ready to play"), title), "Edit a copy")
    arrive(page, "**/prepare/*")


def go_home(page):
    page.get_by_role("link", name="Rollunder").click()
    arrive(page, lambda url: url.endswith("/"))


def find(page, words, name):
    """In the search dialog that is open."""
    box(page, "Search").fill(words)
    press(page.get_by_role("dialog").last, name)
    expect(box(page, "Search")).to_have_count(0)


def add_stock(page, side, name):
    press(region(page, side), "Stock or library")
    find(page, name, name)
    expect(group(region(page, side), name)).to_be_visible()


def done(page):
    press(page, "Done")
    expect(page.get_by_role("dialog")).to_have_count(0)


def upload(page, button, name, content):
    """`content` is bytes, or a file, which is quicker when it is large."""
    made = {"name": name, "mimeType": "text/plain", "buffer": content}
    with page.expect_file_chooser() as chooser:
        press(page, button)
    chooser.value.set_files(made if isinstance(content, bytes) else content)


def downloaded(page, button):
    with page.expect_download() as download:
        press(page, button)
    return download.value


def at_the_table(page, server):
    """The fighters of the fight that has just been opened."""
    arrive(page, "**/table")
    answer = page.request.get(
        f"{server.url}/api/view", headers={"Authorization": f"Bearer {server.key}"}
    )
    return json.loads(answer.text())["fighters"]


def files_in(folder):
    return sorted(path.name for path in data_folder(folder).glob("*.*"))
