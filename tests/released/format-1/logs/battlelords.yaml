system: battlelords
sides:
  Team:
    - name: Ash
      player: true
      at: [0, 0]
      dexterity: 90
      body_points: 16
      bris: 4
      armor: Combat armor
      skills: {archaic powder: 5, throwing: 4, climbing: 3}
      weapons: [M-60, Pistol, {name: Fragmentation grenade, ammo: 9}]
    - name: Bea
      player: true
      at: [3, 1]
      race: Eridani
      strength: 90
      agility: 95
      body_points: 18
      bris: 2
      armor: Light armor
      skills: {sword: 4, two handed sword: 4, climbing: 1}
      weapons: [Sword, {name: Maul, kind: hand, damage: 2d6, attack: 60, parry: 20, rof: 1/4}]
    - name: Cy
      player: true
      at: [-2, -3]
      race: Mutzachan
      body_points: 12
      bris: 1
      power_points: 30
      armor: Heavy armor
      matrices: [Fire Blast, Pain, Mend, {name: Storm, seconds: 7, cost: 2, damage: 1d6}]
      weapons: [Laser pistol]
      injuries: [{name: Bad knee, days: 2, part: leg, penalty: -10, sprint: 4, halves_sprint: true}]
      damage: 1
  Foes:
    - name: Dax
      at: [14, 0]
      body_points: 20
      bris: 1
      armor: Flak vest
      skills: {archaic powder: 2}
      weapons: [{name: Thompson, malfunction: 70}]
      tactics: {order: shoot with Thompson burst, target: nearest}
    - name: Eve
      at: [4, 1]
      race: Ram Python
      strength: 110
      constitution: 110
      body_points: 30
      bris: 1
      skills: {club: 2}
      weapons: [Club]
      tactics: {morale: 20}
    - name: Fen
      at: [18, -6]
      body_points: 14
      bris: 1
      cover: 25
      armor: Light armor
      weapons: [Laser rifle, Concussion grenade]
      tactics: {style: random}
    - {name: Gil, stock: security guard, bris: 1, at: [25, 3], arrives: 2, tactics: {target: weakest}}
