# Opponents of Rollunder's own making. Every figure here is a stand-in, from no rulebook.

- name: Security guard
  aliases: [guard]
  race: Human
  body_points: 6
  armor: Flak vest
  skills: {archaic powder: 2, club: 1}
  weapons: [pistol, club]
  stand_in: the whole sheet

- name: Street thug
  aliases: [thug]
  race: Human
  strength: 65
  body_points: 5
  armor: Street clothes
  skills: {archaic powder: 1, knife: 2}
  weapons: [shotgun, knife]
  stand_in: the whole sheet

- name: Gen-Human soldier
  aliases: [soldier]
  race: Gen-Human
  dexterity: 72
  agility: 66
  constitution: 65
  body_points: 8
  armor: Light armor
  skills: {archaic powder: 4, throwing: 2, knife: 2}
  weapons: [Steyr ACR, knife, fragmentation grenade]
  stand_in: the whole sheet

- name: Orion smuggler
  aliases: [smuggler]
  race: Orion Rogue
  dexterity: 88
  agility: 84
  body_points: 6
  armor: Flak vest
  skills: {laser: 4, knife: 2}
  weapons: [laser pistol, knife]
  stand_in: the whole sheet

- name: Phentari bounty hunter
  aliases: [bounty hunter]
  race: Phentari
  dexterity: 95
  agility: 80
  constitution: 75
  body_points: 12
  armor: Combat armor
  skills: {laser: 6, sword: 3}
  weapons: [laser rifle, sword]
  stand_in: the whole sheet

- name: Eridani swordsman
  aliases: [swordsman]
  race: Eridani
  strength: 90
  agility: 90
  constitution: 80
  body_points: 11
  armor: Combat armor
  skills: {sword: 7}
  weapons: [sword]
  stand_in: the whole sheet

- name: Cizerack scout
  aliases: [scout]
  race: Cizerack
  strength: 85
  agility: 95
  constitution: 70
  body_points: 13
  armor: Light armor
  skills: {hand to hand: 5}
  weapons: [claws]
  stand_in: the whole sheet

- name: Python gunner
  aliases: [gunner]
  race: Python
  strength: 110
  constitution: 105
  body_points: 19
  armor: Light armor
  skills: {archaic powder: 4, hand to hand: 2}
  weapons: [M-60, claws]
  stand_in: the whole sheet

- name: Ram Python brute
  aliases: [brute]
  race: Ram Python
  strength: 135
  dexterity: 45
  constitution: 120
  body_points: 24
  armor: Combat armor
  skills: {two-handed sword: 9, hand to hand: 4}
  weapons: [two-handed sword, claws]
  stand_in: the whole sheet

- name: Mutzachan controller
  aliases: [controller]
  race: Mutzachan
  strength: 35
  dexterity: 70
  body_points: 5
  armor: Light armor
  skills: {pulse cannon: 3}
  weapons: [M-20 Blaster]
  matrices: [Fire Blast]
  power_points: 8
  stand_in: the whole sheet
