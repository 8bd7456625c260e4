system: battlelords
title: Saboteurs
sides:
  Saboteurs:
    - stand_in: all figures
      name: Quill
      player: true
      notes: Limps
      race: Mutzachan
      dexterity: 82
      body_points: 6
      skills: {pulse cannon: 4}
      matrices:
        - stand_in: all but its time
          name: Fire Blast
          seconds: 1
          cost: 2
          range: 30
          damage: 4d6
      power_points: 6
      damage: 2
      injuries:
        - {name: Broken arm, days: 6, part: arm, penalty: -20, stand_in: all figures}
      armor: {stand_in: all figures, name: Light armor, absorption: 10, integrity: 12, threshold: 2}
      power_points_spent: 2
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
    - stand_in: all figures
      name: Sefa
      player: true
      race: Chatilian
      body_points: 5
      skills: {laser: 2}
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
      armor:
        stand_in: all figures
        name: Light armor
        absorption: 10
        integrity: 12
        threshold: 2
        absorption_lost: 4
        integrity_lost: 3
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
          spent: 2
    - stand_in: all figures
      name: Dathan
      player: true
      race: Eridani
      strength: 102
      agility: 90
      constitution: 92
      body_points: 13
      skills: {two-handed sword: 9}
      bris: 1
      armor:
        stand_in: all figures
        name: Combat armor
        absorption: 20
        integrity: 20
        threshold: 4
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
