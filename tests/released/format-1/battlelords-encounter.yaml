system: battlelords
title: Lights out in the reactor hall
description: Two matrix users and their bodyguard break into a dark hall. Keep them from being hit while they generate. With a map.
conditions: [dark]
sides:
  Saboteurs:
    - stand_in: all figures
      name: Quill
      player: true
      at: [0, 3]
      race: Mutzachan
      dexterity: 82
      body_points: 6
      armor: {stand_in: all figures, name: Light armor, threshold: 2, absorption: 10, integrity: 12}
      skills: {pulse cannon: 4}
      weapons:
        - stand_in: all but its ROF and accuracy at bracket 3
          name: M-20 Blaster
          kind: gun
          skill: pulse cannon
          damage: 3d6
          integrity_reduction: 2
          accuracy: [60, 40, 20, 5]
          rof: 1
          ammo: 10
      matrices:
        - stand_in: all but its time
          name: Fire Blast
          seconds: 1
          cost: 2
          range: 30
          damage: 4d6
      power_points: 6
      cover: 50
    - stand_in: all figures
      name: Sefa
      player: true
      at: [1, -4]
      race: Chatilian
      body_points: 5
      armor: {stand_in: all figures, name: Light armor, threshold: 2, absorption: 10, integrity: 12}
      skills: {laser: 2}
      weapons:
        - stand_in: all figures
          name: Laser pistol
          kind: laser
          skill: laser
          damage: 1d6
          integrity_reduction: 1
          accuracy: [75, 60, 45, 25, 5]
          rof: 1
          ammo: 20
      matrices:
        - stand_in: all but its time
          name: Pain
          seconds: 2
          cost: 2
          range: 20
          penalty: -30
          rounds: 3
          save: mental
          on_save: negates
        - stand_in: the whole matrix
          name: Mind Lash
          seconds: 2
          cost: 3
          range: 15
          damage: 1d6
          ignores_armor: true
          save: mental
          on_save: halves
      power_points: 10
      cover: 50
    - stand_in: all figures
      name: Dathan
      player: true
      at: [4, 0]
      race: Eridani
      strength: 102
      agility: 90
      constitution: 92
      body_points: 13
      armor:
        stand_in: all figures
        name: Combat armor
        threshold: 4
        absorption: 20
        integrity: 20
      skills: {two-handed sword: 9}
      weapons:
        - stand_in: all but its ROF
          name: Two-handed sword
          kind: hand
          skill: two-handed sword
          damage: 1d12
          integrity_reduction: 1
          rof: 1/4
          attack: 60
          parry: 15
      bris: 1
  Security:
    - stand_in: all figures
      name: Warden Kroll
      at: [24, 2]
      race: Gen-Human
      dexterity: 85
      body_points: 10
      armor:
        stand_in: all figures
        name: Combat armor
        threshold: 4
        absorption: 20
        integrity: 20
      skills: {archaic powder: 3}
      weapons:
        - stand_in: all but its ROF
          name: Steyr ACR
          kind: gun
          skill: archaic powder
          damage: 2d4
          integrity_reduction: 1
          accuracy: [75, 70, 60, 45, 25, 10]
          rof: 3
          ammo: 24
        - stand_in: all figures
          name: Knife
          kind: hand
          skill: knife
          damage: 1d4
          rof: 2
          attack: 60
          parry: 5
      cover: 50
    - stand_in: all figures
      name: Guard
      count: 4
      at: [14, -6]
      tactics: {morale: 35}
      body_points: 6
      armor: {stand_in: all figures, name: Flak vest, threshold: 2, absorption: 4, integrity: 8}
      skills: {archaic powder: 3, club: 1}
      weapons:
        - stand_in: all figures
          name: Shotgun
          kind: gun
          skill: archaic powder
          damage: 2d6
          integrity_reduction: 2
          accuracy: [85, 60, 25]
          rof: 1
          ammo: 6
        - stand_in: all figures
          name: Club
          kind: hand
          skill: club
          damage: 1d6
          rof: 1
          attack: 55
          parry: 10
