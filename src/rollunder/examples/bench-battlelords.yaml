title: Battlelords benchmark
description: Four against four with fixed orders to fire bursts. It is for timing the simulator.
system: battlelords
distance: 30
sides:
  Mercenaries:
    - &trooper
      name: Gunner
      count: 2
      race: Gen-Human
      stand_in: true
      dexterity: 82
      body_points: 9
      armor: {threshold: 4, absorption: 12, integrity: 12}
      skills: {rifle: 4}
      weapons:
        - name: rifle
          kind: gun
          skill: rifle
          accuracy: [70, 60, 50, 35, 20]
          rof: 3
          ammo: 30
          damage: 2d6
          integrity_reduction: 1
          stand_in: true
      tactics: {target: weakest, order: shoot with rifle burst}
    - {<<: *trooper, name: Scout, agility: 95, body_points: 7}
  Rebels:
    - {<<: *trooper, name: Veteran, dexterity: 65, body_points: 10}
    - {<<: *trooper, name: Recruit, dexterity: 55, skills: {rifle: 2}}
