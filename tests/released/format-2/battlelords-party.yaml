system: battlelords
title: Team
rules: standard
sides:
  Team:
    - name: Ash
      player: true
      dexterity: 90
      body_points: 16
      skills: {archaic powder: 5, throwing: 4, climbing: 3}
      bris: 4
      tactics: {style: simple}
      damage: 6
      seconds_rested: 86520
      injuries:
        - name: Compound leg fracture
          days: 10
          part: leg
          stand_in: all but its name and days
          sprint: 1
      bris_used: 1
      weapons:
        - stand_in: all but its ROF and accuracy at bracket 4
          name: M-60
          kind: gun
          skill: archaic powder
          damage: 2d4
          integrity_reduction: 1
          accuracy: [70, 60, 50, 40, 25, 10]
          rof: 7
          ammo: 100
          spent: 51
        - stand_in: all figures
          name: Pistol
          kind: gun
          skill: archaic powder
          damage: 1d6
          integrity_reduction: 1
          accuracy: [70, 50, 25, 5]
          rof: 2
          ammo: 14
        - stand_in: all but 6 fragments and no concussion at 4 m
          name: Fragmentation grenade
          kind: grenade
          skill: throwing
          damage: 1d4
          ammo: 9
          blast:
            - {up_to: 2, fragments: 8, concussion: "2"}
            - {up_to: 4, fragments: 6, concussion: "0"}
            - {up_to: 8, fragments: 2, concussion: "0"}
      armor:
        stand_in: all figures
        absorption: 20
        integrity: 20
        name: Combat armor
        threshold: 4
    - name: Bea
      player: true
      race: Eridani
      strength: 90
      agility: 95
      body_points: 18
      skills: {sword: 4, two handed sword: 4, climbing: 1}
      bris: 2
      tactics: {style: simple}
      fitness: 69.99
      weapons:
        - stand_in: all figures
          name: Sword
          kind: hand
          skill: sword
          damage: 1d8
          integrity_reduction: 1
          rof: 1
          attack: 60
          parry: 20
        - {name: Maul, kind: hand, damage: 2d6, rof: 1/4, attack: 60, parry: 20}
      armor:
        stand_in: all figures
        absorption: 10
        integrity: 12
        name: Light armor
        threshold: 2
        absorption_lost: 4
        integrity_lost: 4
    - name: Cy
      player: true
      race: Mutzachan
      body_points: 12
      matrices:
        - stand_in: all but its time
          name: Fire Blast
          seconds: 1
          cost: 2
          range: 30
          damage: 4d6
        - stand_in: all but its time
          name: Pain
          seconds: 2
          cost: 2
          range: 20
          penalty: -30
          rounds: 3
          save: mental
          on_save: negates
        - {stand_in: the whole matrix, name: Mend, seconds: 2, cost: 2, range: 2, healing: 1d6}
        - {name: Storm, seconds: 7, cost: 2, damage: 1d6}
      power_points: 30
      bris: 1
      tactics: {style: simple}
      damage: 1
      seconds_rested: 86520
      injuries:
        - {name: Bad knee, days: 2, part: leg, penalty: -10, halves_sprint: true, sprint: 4}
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
      armor: {stand_in: all figures, absorption: 40, integrity: 30, name: Heavy armor, threshold: 6}
