"""Small Eclipse Phase encounters."""

RIFLE = {"name": "rifle", "damage": "2d10+6", "ap": -6, "modes": "sa bf fa", "ammo": 30}
KNIFE = {"name": "knife", "kind": "melee", "damage": "1d10+2"}
SKILLS = ("fray", "blades", "psi assault", "kinetic", "beam", "spray", "seeker", "throwing")


def fighter(name, *weapons, **figures):
    sheet = {"name": name, "durability": 30, "skills": dict.fromkeys(SKILLS, 60)}
    return sheet | {"weapons": list(weapons)} | figures


def skirmish(ours, theirs, **top):
    return {"system": "eclipse-phase", "sides": {"Us": ours, "Them": theirs}, **top}
