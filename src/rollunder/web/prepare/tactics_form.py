"""The boxes for the tactics of a side, or of one fighter."""

from __future__ import annotations

from collections.abc import Iterator, Mapping

from rollunder.core.fighter import USUAL_PLAYOUTS
from rollunder.core.game import Spec
from rollunder.core.names import matching
from rollunder.web.prepare.forms import DraftForm, Slot
from rollunder.web.prepare.shapes import as_text, without_blanks
from rollunder.web.table import tactics_words as words
from rollunder.web.ui import controls as ui
from rollunder.web.ui.markup import Child, Node, el

_IN_MENUS = ("style", "playouts", "role", "post")
_ABOUT_PLAYOUTS = "How many it plays out in its head before it chooses."
_ABOUT_POSTS = "For any other place, draw a zone there under Map."


def tactics_boxes(form: DraftForm, slot: Slot, shared: Spec) -> Iterator[Child]:
    """`shared` are the side's tactics, which hold for a fighter where it has none of its own."""
    shared = without_blanks(shared)
    in_force = shared | without_blanks(slot.typed or {})

    def menu(key: str, options: Mapping[str, str], usual: str, help: str = "") -> Node:
        value = as_text(slot[key].typed)
        inherited = as_text(shared.get(key))
        if inherited:
            options = {"": f"As its side: {options.get(inherited, inherited)}", **options}
        elif value != usual:  # one that is stated stays so, whatever its side later chooses
            options = {"" if word == usual else word: label for word, label in options.items()}
        return form.menu(slot[key].but(help=help), form.label(key), options, value)

    boxes = [menu("style", words.STYLES, "sensible")]
    if in_force.get("style") == "cunning" or slot["playouts"].typed is not None:
        boxes.append(menu("playouts", words.PLAYOUTS, str(USUAL_PLAYOUTS), _ABOUT_PLAYOUTS))
    boxes.append(menu("role", words.ROLES, words.role_in(in_force | {"role": None})))
    if words.role_in(in_force) == "guard" or slot["post"].typed is not None:
        posts = _posts(form, slot["post"].typed)
        posts = posts if "post" in shared else {"": words.OWN_PLACE, **posts}
        boxes.append(menu("post", posts, "", _ABOUT_POSTS))
    yield form.own_error(slot)
    yield el(".boxes.prep-tactics", *boxes)
    yield ui.note(words.unused_in(in_force))
    rest = [key for key in slot.shape.parts if key not in _IN_MENUS]
    boxes = [form.field(slot[key]) for key in sorted(rest, key=lambda key: key == "order")]
    yield el(".boxes.prep-halves", *boxes)


def _posts(form: DraftForm, stated: object) -> dict[str, str]:
    """The zones, and whatever else a file has stated."""
    zones, name = {name: name for name in form.draft.zone_names}, as_text(stated)
    if isinstance(stated, list):
        return {name: f"The point {name}", **zones}
    if name and name not in zones:
        return {name: matching(name, zones) or f"{name} (not there)", **zones}
    return zones
