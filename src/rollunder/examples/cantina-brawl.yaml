title: Last orders at the Dry Dock
description: A card game turns ugly. Hand weapons and parries, with no map, against a Ram Python and his friends.
# Weapons and armor come from the catalog, whose figures are stand-ins where it says so.
system: battlelords
distance: 2
sides:
  Crew:
    - name: Ishaan
      race: Eridani
      player: true
      stand_in: true
      strength: 88
      agility: 82
      constitution: 80
      body_points: 12
      armor: Flak vest
      skills: {sword: 4, hand to hand: 2}
      weapons: [Sword]
      bris: 1
    - name: Marisol
      player: true
      stand_in: true
      agility: 96
      strength: 64
      body_points: 8
      armor: Flak vest
      skills: {nun chucks: 3, archaic powder: 1}
      weapons: [Nun chucks, Pistol]
    - name: Tiko
      race: Orion Rogue
      player: true
      stand_in: true
      agility: 104
      dexterity: 90
      body_points: 7
      armor: Flak vest
      skills: {knife: 3, gambling: 5}
      weapons: [Knife]
  Regulars:
    - name: Gorrum
      race: Ram Python
      stand_in: true
      strength: 118
      agility: 45
      constitution: 110
      body_points: 24
      armor: Street clothes
      skills: {club: 3}
      weapons: [Club]
    - name: Docker
      count: 5
      stand_in: true
      strength: 70
      body_points: 7
      skills: {knife: 1}
      weapons: [Knife]
      tactics: {morale: 30}
