"""A side's goals: a dialog in which each is picked from a list, and a line that sums them up."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping

from rollunder.core.game import Spec
from rollunder.core.goal import CAPTURE, DEFEAT, KINDS, PROTECT, REACH, SURVIVE
from rollunder.core.names import fold, matching
from rollunder.core.roster import family_name
from rollunder.web.prepare.draft import Draft
from rollunder.web.prepare.forms import UNFILLED, DraftForm, Slot
from rollunder.web.prepare.page import on
from rollunder.web.prepare.shapes import as_text
from rollunder.web.ui import controls as ui
from rollunder.web.ui.markup import Child, Node, button, el

_KINDS = {
    REACH: "Reach a zone",
    DEFEAT: "Defeat someone",
    CAPTURE: "Capture someone",
    SURVIVE: "Survive for some rounds",
    PROTECT: "Protect someone",
}
_BOXES = {  # each one's label and help
    REACH: ("Zone to reach", "They win when all of them who are standing are in it."),
    DEFEAT: ("Whom to defeat", "They win when that one is out or dead."),
    CAPTURE: ("Whom to capture", "They win when that one is out, held or surrendered, and alive."),
    SURVIVE: ("Rounds to survive", "They win if any of them is standing when the last one ends."),
    PROTECT: ("Whom to protect", "They lose if that one is out or dead."),
}
_ABOUT = "Any one of these decides the fight at once. Beating every foe still wins."
_NO_ZONES = "There is no zone yet. Draw one under Map, with the Zone tool."


def summary(draft: Draft, side: str) -> Child:
    own = draft.data.get("goals", {}).get(side, {})
    named = {kind: as_text(value).strip() or "…" for kind, value in own.items()}
    goals = [
        f"{kind} {'to the end of round ' * (kind == SURVIVE)}{it}" for kind, it in named.items()
    ]
    return el("p.prep-goals", f"Must {'; '.join(goals)}.") if goals else None


def goals_dialog(form: DraftForm, side: str) -> Node:
    slot, close = Slot.top(form.draft)["goals"][side], on(form.page.close)
    own = slot.typed or {}
    unused = {kind: _KINDS[kind] for kind in KINDS if kind not in own}

    def add(kind: str) -> None:
        if kind in unused:
            with form.draft.edit("adding a goal"):
                form.draft.holder(slot.path)[kind] = UNFILLED
            form.focus = slot[kind].path

    adder = ui.choice("Add a goal", {"": "Choose a kind…", **unused}, act=on(add))
    return ui.dialog(
        f"Goals of {side}",
        close,
        ui.note(_ABOUT),
        form.own_error(slot),
        *(_row(form, side, slot[kind]) for kind in own),
        el("", adder, key=f"adder {len(own)}") if unused else None,
        foot=[button("Done", close, "primary")],
    )


def _row(form: DraftForm, side: str, slot: Slot) -> Node:
    label, help = _BOXES[slot.key]
    if slot.key == SURVIVE:
        box = form.text(slot.but(help=help), label, UNFILLED, inputmode="numeric")
    else:
        options = dict(_subjects(form.draft, side, slot.key))
        lacks_zones = slot.key == REACH and not options
        typed = as_text(slot.typed).strip()
        chosen = matching(typed, options) or typed
        if chosen not in options:
            options = {chosen: f"{chosen} (not there)" if chosen else "Choose…", **options}
        box = form.menu(slot.but(help=help), label, options, chosen, UNFILLED)
        if lacks_zones:  # not as its help, which the box's fault would hide
            box = el(".stack", box, ui.note(_NO_ZONES))

    def remove() -> None:
        with form.draft.edit("removing a goal"):
            del form.draft.holder(slot.path[:-1])[slot.key]

    cross = ui.icon_button("✕", f"Remove the goal to {slot.key}", on(remove))
    return el(".pair", box, cross, key=slot.key)


def take_goals(
    draft: Draft, goals: Mapping[str, Spec], sides: Mapping[str, str], names: Mapping[str, str]
) -> list[str]:
    """Those of an imported encounter, whose sides and fighters have these names here.

    Says why any is left out.
    """
    left_out = []
    for theirs, own in goals.items():
        side = matching(sides.get(theirs, theirs), draft.sides)
        for kind, stated in own.items():
            value = stated if kind in (REACH, SURVIVE) else _as_imported(stated, names)
            if side is None:
                cause = "that side is not here"
            elif kind in draft.data.get("goals", {}).get(side, ()):
                cause = f"{side} has such a goal already"
            elif kind != SURVIVE and not matching(value, dict(_subjects(draft, side, kind))):
                cause = f"there is no such {'zone' if kind == REACH else 'one to ' + kind} here"
            else:
                draft.holder(("goals", side))[kind] = value
                continue
            left_out.append(f"{theirs}, {kind} {stated}: {cause}.")
    return left_out


def _as_imported(name: str, names: Mapping[str, str]) -> str:
    """Empty if that fighter was not taken. A copy keeps its number."""
    for whole in name, family_name(name):
        if found := matching(whole, names):
            return names[found] + name.removeprefix(whole)
    is_group = any(fold(family_name(one)) == fold(name) for one in names.values())
    return name if is_group else ""


def _subjects(draft: Draft, side: str, kind: str) -> Iterator[tuple[str, str]]:
    """Each name that the goal can take, with the words for it."""
    if kind == REACH:
        yield from ((name, name) for name in draft.zone_names)
        return
    team = next((team for team in draft.allies if side in team), [side])
    fighters = [(own, name) for own, _, names in draft.copies() for name in names]
    fighters.sort(key=lambda fighter: fighter[0] not in team)
    families = Counter(family_name(name) for _, name in fighters)
    for _, name in fighters:  # a fighter's own name comes before a group's
        families[name] = 0
    if kind != PROTECT:
        for own, name in fighters:
            families[family_name(name)] *= own not in team
    for own, name in fighters:
        if families.pop(family := family_name(name), 0) > 1:
            yield family, f"Every {family} ({own})"
        if kind == PROTECT or own not in team:
            yield name, f"{name} ({own})"
