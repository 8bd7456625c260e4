# The default tables. An encounter replaces any of them under `tables`, in this same form.
# `stand_in` marks figures that are this project's own and no rulebook's.

range_brackets: [5, 15, 25, 50, 150, 300, 700]
size_modifiers: [-20, -10, -5, 0, 5, 10, 15, 20]

situations:
  dark: -20
  silhouetted: -10
  smoke: -30
  stationary: 10
  prostrate: 30
  braced: 10
  snap: -40
  suppressive: -20
  rangefinder: 5
  wind: -10
  gale: -30
  hurricane: -90

called_shots:
  {chest: -15, abdomen: -20, leg: -20, head: -50, arm: -50, hand: -60, foot: -60, groin: -75}

target_speed: {up_to: [10, 20, 30, 40, 50, 100], modifier: [0, -10, -20, -30, -50, -70]}
cover: {up_to: [25, 50, 75, 90], modifier: [-10, -25, -40, -50]}
concealment: {up_to: [25, 50, 75, 90], modifier: [-8, -17, -25, -30]}

grenade_ranges:
  - {up_to: 5, chance: 80}
  - {up_to: 10, chance: 70}
  - {up_to: 15, chance: 50}
  - {up_to: 20, chance: 30}
  - {up_to: 25, chance: 20}
  - {up_to: 30, chance: 10}
  - {up_to: 35, chance: 0}
  - {up_to: 40, chance: -10, stand_in: the last bracket's 40 m}

blast:
  - {up_to: 2, fragments: 8, concussion: 2, stand_in: this row of the blast}
  - {up_to: 4, fragments: 6, concussion: 0}
  - {up_to: 8, fragments: 2, concussion: 0, stand_in: this row of the blast}

unarmed: {attack: 50, parry: 0, rof: 1, damage: 1d3, stand_in: "damage, parry and ROF"}

attack_matrix:
  - {segments: [0, 0, 1], stand_in: the attacks' segments}
  - {segments: [0, 1, 1], stand_in: the attacks' segments}
  - {segments: [0, 1, 2], stand_in: the attacks' segments}
  - {segments: [1, 1, 2]}
  - {segments: [1, 2, 2], stand_in: the attacks' segments}
  - {segments: [2, 2, 2], stand_in: the attacks' segments}

hit_locations:
  - {up_to: 1, part: head, stand_in: the table}
  - {up_to: 4, part: chest, stand_in: the table}
  - {up_to: 6, part: abdomen, stand_in: the table}
  - {up_to: 8, part: arm, stand_in: the table}
  - {up_to: 10, part: leg, stand_in: the table}

criticals:
  - {up_to: 1, name: Throat wound, part: head, days: 8, dies_after: 20, stand_in: all but its name and days}
  - {up_to: 2, name: Compound leg fracture, part: leg, days: 10, sprint: 1, stand_in: all but its name and days}
  - {up_to: 3, name: Concussion, part: head, days: 3, penalty: -20, stand_in: true}
  - {up_to: 4, name: Broken arm, part: arm, days: 6, penalty: -20, stand_in: true}
  - {up_to: 5, name: Mangled hand, part: hand, days: 6, penalty: -10, stand_in: true}
  - {up_to: 6, name: Cracked ribs, part: chest, days: 4, penalty: -10, stand_in: true}
  - {up_to: 7, name: Internal bleeding, part: abdomen, days: 7, dies_after: 100, stand_in: true}
  - {up_to: 8, name: Smashed foot, part: foot, days: 5, halves_sprint: true, stand_in: true}
  - {up_to: 10, name: Deep wound, days: 2, stand_in: true}

rest: {days: 1, stand_in: the rate without an injury}
bri: {minutes: 3, fitness_a_day: 20, stand_in: the minutes}

dexterity:
  up_to: [10, 20, 30, 40, 50, 60, 70, 80, 90, 100, 110, 120, 130, 140, 150]
  dexterity_bonus: [-40, -20, -10, -5, -2, 0, 0, 1, 2, 4, 6, 8, 10, 11, 12]
strength:
  up_to: [10, 20, 30, 40, 50, 60, 70, 80, 90, 100, 110, 120, 130, 140, 150]
  damage_bonus: [-4, -2, -1, 0, 0, 0, 1, 1, 2, 2, 3, 3, 4, 5, 6]
constitution:
  up_to: [10, 20, 30, 40, 50, 60, 70, 80, 90, 100, 110, 120, 130, 140, 150]
  deaths_door: [-5, -6, -7, -8, -9, -10, -10, -11, -12, -13, -14, -15, -16, -17, -18]
  resurrection: [30, 35, 40, 45, 50, 55, 60, 65, 70, 75, 80, 85, 90, 95, 100]
agility:
  up_to: [14, 22, 30, 38, 46, 62, 70, 78, 86, 94, 102, 110, 118, 126, 130, 134, 138, 142, 146, 150]
  initiative_modifier: [25, 10, 8, 4, 2, 0, 0, 0, -1, -1, -2, -2, -3, -3, -4, -4, -5, -5, -6, -7]
  defensive_modifier: [100, 80, 60, 40, 20, 0, 0, -2, -4, -6, -8, -10, -12, -14, -16, -18, -20, -22, -24, -26]
  agility_bonus: [-25, -15, -10, -6, -2, 0, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22, 24, 26, 28]

races:
  Chatilian: {body_points: 1d6+1, sprint: 7, saves: {mental: 80, fire: 15}, stand_in: size class}
  Cizerack: {body_points: 1d10+7, sprint: 20, saves: {mental: 28, fire: 30}, real_blows: true, stand_in: size class}
  Eridani: {body_points: 1d8+5, sprint: 10, saves: {mental: 65, fire: 10}, extra_attacks: 1, stand_in: size class}
  Gen-Human: {body_points: 1d6+4, sprint: 9, saves: {mental: 50, fire: 20}, stand_in: size class}
  Human: {body_points: 1d6+2, sprint: 8, size: 4, saves: {mental: 45, fire: 20}}
  Mazian: {body_points: 1d4+2, sprint: 2, size: 1, saves: {mental: 24, fire: 12}}
  Mutzachan: {body_points: 1d6+1, sprint: 6, saves: {mental: 65, fire: 60}, stand_in: size class}
  Orion Rogue: {body_points: 1d6+2, sprint: 8, saves: {mental: 35, fire: 20}, stand_in: size class}
  Phentari: {body_points: 1d6+8, sprint: 12, saves: {mental: 40, fire: 10}, stand_in: size class}
  Python: {body_points: 1d12+12, sprint: 7, size: 8, saves: {mental: 10, fire: 8}, real_blows: true}
  Ram Python: {body_points: 1d12+16, sprint: 7, size: 8, saves: {mental: 8, fire: 12}, real_blows: true, stand_in: size class}
  Zen Rigeln: {body_points: 1d6+4, sprint: 8, saves: {mental: 30, fire: 20}, stand_in: size class}
