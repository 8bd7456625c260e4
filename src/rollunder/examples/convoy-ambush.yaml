title: Ambush on the ore road
description: Mercenaries pinned beside their hauler face a machine gun, grenades and a Cizerack who arrives on their flank. With a map.
# Weapons and armor come from the catalog, whose figures are stand-ins where it says so.
system: battlelords
sides:
  Escort:
    - name: Vesna
      race: Gen-Human
      player: true
      stand_in: true
      at: [0, 0]
      cover: 50
      dexterity: 92
      agility: 80
      body_points: 9
      armor: Combat armor
      skills: {archaic powder: 4, throwing: 3, knife: 1}
      weapons: [Steyr ACR, Fragmentation grenade, Knife]
      bris: 2
    - name: Ozzek
      race: Phentari
      player: true
      stand_in: true
      at: [-3, 7]
      cover: 50
      dexterity: 104
      body_points: 12
      armor: Light armor
      skills: {laser: 4}
      weapons: [Laser rifle]
    - name: Brother Amul
      race: Zen Rigeln
      player: true
      stand_in: true
      at: [-2, -1]
      cover: 50
      body_points: 8
      armor: Combat armor
      skills: {laser: 2, medicine: 5}
      weapons: [Laser pistol]
      matrices: [Mend]
      power_points: 8
  Hijackers:
    - name: Skarn
      race: Python
      stand_in: true
      at: [34, 10]
      cover: 50
      strength: 112
      constitution: 105
      body_points: 19
      armor: Flak vest
      skills: {archaic powder: 4}
      weapons: [M-60]
    - name: Raider
      count: 4
      stand_in: true
      at: [22, -12]
      cover: 25
      body_points: 6
      armor: Flak vest
      skills: {archaic powder: 3, throwing: 1}
      weapons: [Thompson, Fragmentation grenade]
      tactics: {morale: 35}
    - name: Whisper
      race: Cizerack
      stand_in: true
      at: [-10, 45]
      arrives: 3
      agility: 100
      strength: 85
      body_points: 12
      armor: Street clothes
      skills: {hand to hand: 3}
      weapons: [Claws]
