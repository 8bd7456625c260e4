title: Lights out in the reactor hall
description: Two matrix users and their bodyguard break into a dark hall. Keep them from being hit while they generate. With a map.
# Weapons, armor and matrices come from the catalog, whose figures are stand-ins where it says so.
system: battlelords
conditions: [dark]
sides:
  Saboteurs:
    - name: Quill
      race: Mutzachan
      player: true
      stand_in: true
      at: [0, 3]
      cover: 50
      dexterity: 82
      body_points: 6
      armor: Light armor
      skills: {pulse cannon: 4}
      weapons: [M-20 Blaster]
      matrices: [Fire Blast]
      power_points: 6
    - name: Sefa
      race: Chatilian
      player: true
      stand_in: true
      at: [1, -4]
      cover: 50
      body_points: 5
      armor: Light armor
      skills: {laser: 2}
      weapons: [Laser pistol]
      matrices: [Pain, Mind Lash]
      power_points: 10
    - name: Dathan
      race: Eridani
      player: true
      stand_in: true
      at: [4, 0]
      strength: 102
      agility: 90
      constitution: 92
      body_points: 13
      armor: Combat armor
      skills: {two-handed sword: 9}
      weapons: [Two-handed sword]
      bris: 1
  Security:
    - name: Warden Kroll
      race: Gen-Human
      stand_in: true
      at: [24, 2]
      cover: 50
      dexterity: 85
      body_points: 10
      armor: Combat armor
      skills: {archaic powder: 3}
      weapons: [Steyr ACR, Knife]
    - name: Guard
      count: 4
      stand_in: true
      at: [14, -6]
      body_points: 6
      armor: Flak vest
      skills: {archaic powder: 3, club: 1}
      weapons: [Shotgun, Club]
      tactics: {morale: 35}
