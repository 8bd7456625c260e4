# Weapons and armor come from the catalog, whose figures are stand-ins where it says so.
# The station, its hazard and the sheets are made up.
system: battlelords
title: Pump Station Nine
description: >-
  A site to explore. Smugglers hold a mining colony's waterworks, and the team is at the gate by
  night. A marshal who crept in first is hiding in the store. The office is locked: break in, or
  go round through the steam.
earshot: 12
allies: [[Mercenaries, Colony]]
hazards:
  Steam: {test: agility, failure: {damage: 1d4}}
sides:
  Mercenaries:
    - name: Brask
      race: Ram Python
      player: true
      stand_in: true
      at: [-2, 0]
      strength: 130
      dexterity: 55
      constitution: 115
      body_points: 22
      armor: Combat armor
      skills: {two-handed sword: 8, archaic powder: 3}
      weapons: [Two-handed sword, {name: Shotgun, spare: 18}]
    - name: Teel
      race: Phentari
      player: true
      stand_in: true
      at: [-4, 2]
      dexterity: 92
      agility: 80
      body_points: 11
      armor: Combat armor
      skills: {laser: 6, throwing: 3}
      weapons: [{name: Laser rifle, spare: 60}, Fragmentation grenade]
    - name: Odile
      race: Gen-Human
      player: true
      stand_in: true
      at: [-4, -2]
      dexterity: 78
      agility: 70
      body_points: 9
      armor: Combat armor
      skills: {archaic powder: 5, knife: 2}
      weapons: [{name: Steyr ACR, spare: 72}, Knife]
      bris: 3
  Colony:
    - name: Marshal Ito
      race: Human
      stand_in: true
      at: [30, -10]
      body_points: 7
      armor: Flak vest
      skills: {archaic powder: 4}
      weapons: [{name: Pistol, spare: 14}]
      tactics: {post: Store}
  Smugglers:
    - {stock: Street thug, name: Lookout, count: 2, at: [10, 8], unaware: true, tactics: {morale: 40}}
    - {stock: Orion smuggler, name: Dealer, count: 2, at: [21, -10], unaware: true}
    - {stock: Gen-Human soldier, name: Hired gun, count: 2, at: [25, 8], unaware: true}
    - {stock: Cizerack scout, name: Prowler, at: [39, 9], unaware: true}
    - {stock: Python gunner, name: Bodyguard, at: [38, -6], unaware: true}
    - stock: Phentari bounty hunter
      name: Boss Queth
      at: [42, -9]
      unaware: true
      tactics: {post: Office}
map:
  walls:
    # The outer wall, clockwise from the gate, and the road outside it.
    - [[0, 1.5], [0, 12], [45, 12], [45, -13], [14, -13], [14, -8], [0, -8], [0, -1.5]]
    - [[0, 5], [-7, 5], [-7, -5], [0, -5]]
    # The gatehouse, in the yard.
    - [[6, 12], [6, 5], [8, 5]]
    - [[10, 5], [11, 5]]
    - [[13, 5], [14, 5]]
    # The station's front, and the two sides of its hall.
    - [[14, 12], [14, 1]]
    - [[14, -1], [14, -8]]
    - [[14, 3], [20, 3]]
    - [[22, 3], [30, 3]]
    - [[14, -3], [17, -3]]
    - [[19, -3], [28, -3]]
    - [[30, -3], [34, -3]]
    # Between the rooms.
    - [[26, -3], [26, -13]]
    - [[30, 12], [30, 9]]
    - [[30, 7], [30, 3], [34, 3], [34, 1]]
    - [[34, -1], [34, -13]]
    - [[34, -3], [36, -3]]
    - [[38, -3], [42, -3]]
    - [[44, -3], [45, -3]]
    - {name: North pump, points: [[34, 6], [37, 6], [37, 9], [34, 9], [34, 6]]}
    - {name: East pump, points: [[39, 1], [42, 1], [42, 4], [39, 4], [39, 1]]}
  doors:
    - {name: Gate, from: [0, -1.5], to: [0, 1.5], material: wood}
    - {name: Gatehouse door, from: [8, 5], to: [10, 5], material: wood}
    - {name: Front door, from: [14, -1], to: [14, 1], material: wood}
    - {name: Barracks door, from: [20, 3], to: [22, 3], material: wood}
    - {name: Canteen door, from: [17, -3], to: [19, -3], material: wood}
    - {name: Store door, from: [28, -3], to: [30, -3], material: wood}
    - {name: Washroom door, from: [30, 7], to: [30, 9], material: wood}
    - {name: Pump room door, from: [34, -1], to: [34, 1], material: wood}
    - {name: Office door, from: [36, -3], to: [38, -3], state: locked, armor: 2, durability: 12}
    - {name: Valve hatch, from: [42, -3], to: [44, -3], material: wood}
  windows:
    - {name: Gatehouse window, from: [11, 5], to: [13, 5], material: window}
  obstacles:
    - {name: Truck, from: [4, -4], to: [9, -4], cover: major}
    - {name: Drums, from: [5, 1], to: [7, 2], cover: moderate}
    - {name: Tables, from: [19, -7.5], to: [24, -7.5], cover: minor}
    - {name: Bunks, from: [23.5, 6], to: [23.5, 10], cover: moderate}
    - {name: Lockers, from: [17, 6], to: [20, 6], cover: moderate}
    - {name: Sacks, from: [28, -8.5], to: [32, -8.5], cover: moderate}
    - {name: Desk, from: [40, -7.5], to: [44, -7.5], cover: moderate}
  zones:
    - {name: Yard, outline: [[0, -8], [14, -8], [14, 5], [6, 5], [6, 12], [0, 12]], conditions: [dark]}
    - {name: Gatehouse, outline: [[6, 5], [14, 5], [14, 12], [6, 12]]}
    - {name: Barracks, outline: [[14, 3], [30, 3], [30, 12], [14, 12]]}
    - {name: Canteen, outline: [[14, -3], [26, -3], [26, -13], [14, -13]]}
    - {name: Store, outline: [[26, -3], [34, -3], [34, -13], [26, -13]]}
    - {name: Burst main, outline: [[40, -3], [45, -3], [45, 1], [40, 1]], hazard: Steam}
    - {name: Office, outline: [[34, -3], [45, -3], [45, -13], [34, -13]]}
