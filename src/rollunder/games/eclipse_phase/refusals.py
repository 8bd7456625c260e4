"""The words for each objection that the rules can raise, by its code."""

from __future__ import annotations

from rollunder.core import belongings_words
from rollunder.core.fighter import FLED, STATUS_NAMES, SURRENDERED
from rollunder.core.names import counted, listed
from rollunder.core.objection import Objection
from rollunder.core.terrain_words import TERRAIN_OBJECTIONS
from rollunder.core.voice import ObjectionWords, Voice
from rollunder.games.eclipse_phase.rules.state import State
from rollunder.games.eclipse_phase.rules.weapon import MODE_WORDS


def _unfit(objection: Objection, voice: Voice) -> str:
    status = objection.facts["status"]
    verb = "has" if status in (FLED, SURRENDERED) else "is"
    return f"{voice.name(objection.who)} {verb} {STATUS_NAMES[status]}."


def _no_such_mode(objection: Objection, voice: Voice) -> str:
    facts = objection.facts
    modes = listed(f"'{MODE_WORDS[mode]}'" for mode in facts["modes"])
    return f"The {facts['weapon']} has no '{MODE_WORDS[facts['mode']]}' mode, only {modes}."


def _must_reload(objection: Objection, voice: Voice) -> str:
    facts = objection.facts
    left = counted(facts["left"], "round")
    return f"The {facts['weapon']} has {left} left, and that needs {facts['needed']}: reload."


def _too_many_targets(objection: Objection, voice: Voice) -> str:
    mode, most = MODE_WORDS[objection.facts["mode"]], counted(objection.facts["most"], "target")
    return f"{mode.capitalize()} fire has at most {most} an attack."


def _cone_too_narrow(objection: Objection, voice: Voice) -> str:
    return f"At that range the cone catches only {counted(objection.facts['most'], 'target')}."


def _no_defense_skill(objection: Objection, voice: Voice) -> str:
    skills = listed([skill.title() for skill in objection.facts["allowed"]], "or")
    return f"Only {skills} can stand in for Fray."


def _would_bleed_out(objection: Objection, voice: Voice) -> str:
    rounds = counted(objection.facts["rounds"], "round")
    fate = f"{voice.name(objection.whom)} is bleeding, and would die in {rounds}."
    return f"{fate} Give first aid or a bandage first."


OBJECTIONS: ObjectionWords = {
    **TERRAIN_OBJECTIONS,
    # When it may act
    "unfit": _unfit,
    "out of turn": "It is not {who}'s turn.",
    "fight has ended": "The fight has ended.",
    "fight not begun": "The fight has not begun.",
    "fight under way": "That is done between fights.",
    "quick action taken": "{who} has already taken the one quick action in this slot.",
    "round begun": "{action} takes the whole round, and {who} has already acted in this one.",
    "held": "{who} is held, and must escape first.",
    "surprised": "{who} is surprised.",
    # The weapon
    "no body": "{who} has no body to fight with.",
    "untrained": "{who} lacks {skill}, which has no fallback.",
    "dropped": "{who} has dropped the {weapon}, and must recover it.",
    "no such mode": _no_such_mode,
    "must reload": _must_reload,
    "none left": "{who} has no {weapon} left.",
    "cooling": "The {weapon} is still cooling.",
    "needs air": "The {weapon} does not work in vacuum.",
    **belongings_words.OBJECTIONS,
    "cannot be reloaded": "The {weapon} cannot be reloaded.",
    # The target
    "own target": "{who} cannot be both attacker and target.",
    "target has fled": "{whom} has fled.",
    "target has no body": "{whom} has no body to attack.",
    "psi at a synthmorph": "{whom} is a synthmorph, which psi cannot target.",
    "beyond range": "{whom} is {metres} m away, beyond the {weapon}'s range.",
    "point beyond range": "That point is {metres} m away, beyond the {weapon}'s range.",
    "too near": "{whom} is {metres} m away, and the {weapon} needs {least} m.",
    "point too near": "That point is {metres} m away, and the {weapon} needs {least} m.",
    "beyond melee": "{whom} is {metres} m away, and melee reaches {reach} m.",
    "beyond a charge": "{whom} is {metres} m away, out of reach of a charge of {left:.0f} m.",
    "no spotter": "Indirect fire needs an ally of {who}'s who sees {whom}.",
    "too many targets": _too_many_targets,
    "targets too far apart": "{whom} is not within {gap} m of another target.",
    "cone too narrow": _cone_too_narrow,
    # Tricks
    "pulse weapon": "The {weapon} is a pulse weapon, which cannot concentrate.",
    "aim in melee": "Aiming is for ranged attacks only.",
    "aimed charge": "A charge's move and aiming are two quick actions, and a slot holds one.",
    "charge while prone": "{who} is prone, and must stand before charging.",
    "too many weapons": "At most four weapons can be fired together.",
    # Defense and movement
    "no defense against psi": "Under these rules full defense is no help against psi.",
    "no defense skill": _no_defense_skill,
    "too far to move": "That is {metres} m. {who} can move {left} m more this round.",
    "too far to crawl": (
        "That is {metres} m. {who} is prone, and can crawl {left} m more this round."
    ),
    "prone in microgravity": "Nobody goes prone in microgravity.",
    "already standing": "{who} is already standing.",
    "sprint while prone": "{who} is prone, and must stand first.",
    "grenade out of reach": "The grenade is {metres} m away, out of reach.",
    # Medicine
    "immune to drugs": "Drugs do nothing for {who}'s {body}.",
    "patient dead": "{whom} is dead.",
    "patient unhurt": "{whom} is unhurt.",
    "patient out of reach": "{whom} is out of reach.",
    "needs a repair": "{whom}'s body needs a repair.",
    "needs medicine": "{whom}'s body needs medicine.",
    "aid given": "First aid helps once an injury, and within 24 hours.",
    "cannot be woken": "{whom} cannot be woken.",
    "bandage on a synthmorph": "A nanobandage does nothing for {whom}.",
    "patient untroubled": "{whom} has no stress or trauma.",
    "session too short": "A trauma takes a session of {hours} hours.",
    "no therapist": (
        "{whom} needs someone else, with Medicine: Psychiatry, Academics: Psychology or Profession:"
        " Psychotherapy. For a hired therapist or a muse, add its skill, like 'skill 60'."
    ),
    "would bleed out": _would_bleed_out,
}


def in_words(state: State, objections: list[Objection]) -> str:
    """The first of them as the referee reads it, or '' if there is none."""
    return Voice(state).objection(objections[0], OBJECTIONS) if objections else ""
