# The rulebook's weapon, armor and matrix tables were not available. A few figures come from SSDC's
# combat summary; `stand_in` names the rest, which are Rollunder's own. Replace them with a catalog.

weapons:
  - {name: M-20 Blaster, kind: gun, skill: pulse cannon, accuracy: [60, 40, 20, 5], rof: 1, ammo: 10, damage: 3d6, integrity_reduction: 2, stand_in: all but its ROF and accuracy at bracket 3, aliases: [M-20, M20]}
  - {name: M-60, kind: gun, skill: archaic powder, accuracy: [70, 60, 50, 40, 25, 10], rof: 7, ammo: 100, damage: 2d4, integrity_reduction: 1, stand_in: all but its ROF and accuracy at bracket 4, aliases: [M-60 machine gun, M60]}
  - {name: Thompson, kind: gun, skill: archaic powder, accuracy: [70, 55, 35, 15], rof: 4, ammo: 32, damage: 1d6, integrity_reduction: 1, stand_in: all but its ROF, aliases: [Thompson sub-machine gun, Thompson submachine gun]}
  - {name: Steyr ACR, kind: gun, skill: archaic powder, accuracy: [75, 70, 60, 45, 25, 10], rof: 3, ammo: 24, damage: 2d4, integrity_reduction: 1, stand_in: all but its ROF, aliases: [Steyr]}
  - {name: Calsham 4, kind: laser, skill: laser, accuracy: [70, 65, 60, 50, 40, 25, 10], rof: 1, ammo: 8, damage: 6d6, integrity_reduction: 3, stand_in: all figures, aliases: [Calsham 4 laser cannon]}
  - {name: Two-handed sword, kind: hand, skill: two-handed sword, attack: 60, parry: 15, rof: 1/4, damage: 1d12, integrity_reduction: 1, stand_in: all but its ROF}
  - {name: Nun chucks, kind: hand, skill: nun chucks, attack: 55, parry: 5, rof: 2, damage: 1d4, stand_in: all but its ROF, aliases: [nunchucks, nunchaku]}

  - {name: Pistol, kind: gun, skill: archaic powder, accuracy: [70, 50, 25, 5], rof: 2, ammo: 14, damage: 1d6, integrity_reduction: 1, stand_in: all figures}
  - {name: Shotgun, kind: gun, skill: archaic powder, accuracy: [85, 60, 25], rof: 1, ammo: 6, damage: 2d6, integrity_reduction: 2, stand_in: all figures}
  - {name: Hunting rifle, kind: gun, skill: archaic powder, accuracy: [60, 70, 70, 60, 45, 30, 10], rof: 1, ammo: 5, damage: 2d6, integrity_reduction: 1, stand_in: all figures}
  - {name: Laser pistol, kind: laser, skill: laser, accuracy: [75, 60, 45, 25, 5], rof: 1, ammo: 20, damage: 1d6, integrity_reduction: 1, stand_in: all figures}
  - {name: Laser rifle, kind: laser, skill: laser, accuracy: [75, 70, 65, 55, 40, 20], rof: 2, ammo: 30, damage: 2d4, integrity_reduction: 1, stand_in: all figures}
  - {name: Knife, kind: hand, skill: knife, attack: 60, parry: 5, rof: 2, damage: 1d4, stand_in: all figures}
  - {name: Sword, kind: hand, skill: sword, attack: 60, parry: 20, rof: 1, damage: 1d8, integrity_reduction: 1, stand_in: all figures}
  - {name: Club, kind: hand, skill: club, attack: 55, parry: 10, rof: 1, damage: 1d6, stand_in: all figures}
  - {name: Claws, kind: unarmed, skill: hand to hand, attack: 50, rof: 2, damage: 1d6, stand_in: all but its attack number}
  - name: Fragmentation grenade
    aliases: [frag grenade, grenade]
    kind: grenade
    skill: throwing
    ammo: 1
    damage: 1d4
    blast:
      - {up_to: 2, fragments: 8, concussion: 2}
      - {up_to: 4, fragments: 6, concussion: 0}
      - {up_to: 8, fragments: 2, concussion: 0}
    stand_in: all but 6 fragments and no concussion at 4 m
  - name: Concussion grenade
    kind: grenade
    skill: throwing
    ammo: 1
    damage: 0
    blast:
      - {up_to: 2, concussion: 2d4}
      - {up_to: 4, concussion: 1d4}
      - {up_to: 6, concussion: 1}
    stand_in: all figures

armor:
  - {name: Street clothes, threshold: 1, absorption: 0, integrity: 4, stand_in: all figures}
  - {name: Flak vest, threshold: 2, absorption: 4, integrity: 8, stand_in: all figures}
  - {name: Light armor, threshold: 2, absorption: 10, integrity: 12, stand_in: all figures}
  - {name: Combat armor, threshold: 4, absorption: 20, integrity: 20, stand_in: all figures}
  - {name: Heavy armor, threshold: 6, absorption: 40, integrity: 30, stand_in: all figures}

matrices:
  - {name: Fire Blast, seconds: 1, cost: 2, range: 30, damage: 4d6, stand_in: all but its time}
  - {name: Pain, seconds: 2, cost: 2, range: 20, penalty: -30, rounds: 3, save: mental, on_save: negates, stand_in: all but its time}
  - {name: Mind Lash, seconds: 2, cost: 3, range: 15, damage: 1d6, ignores_armor: true, save: mental, on_save: halves, stand_in: the whole matrix}
  - {name: Mend, seconds: 2, cost: 2, range: 2, healing: 1d6, stand_in: the whole matrix}
