# Morphs and gear come from the catalog. The ship, its hazard and all aptitudes and skills are made up.
system: eclipse-phase
title: The silent hauler
description: >-
  A site to explore, in microgravity. Pirates are stripping a freighter, and have not heard the
  team dock. Sato, its engineer, has shut herself in the sick bay, and will fight. The bridge is locked:
  cut in, or go round by the leaking reactor.
gravity: micro
earshot: 12
allies: [[Firewall, Crew]]
hazards:
  Coolant leak: {affects: [biomorph, pod], test: ref x3, failure: {damage: 1d10}}
sides:
  Firewall:
    - name: Imre
      player: true
      at: [4, 0]
      morph: Fury
      aptitudes: {coo: 20, ref: 20, som: 25}
      armor: [light body armor, light helmet]
      skills: {fray: 55, kinetic weapons: 60, blades: 55, free fall: 50, perception: 45}
      weapons: [{name: submachine gun, spare: {regular: 60, armor-piercing: 20}}, vibroblade]
    - name: Noor
      player: true
      at: [2, 1.5]
      morph: Bouncer
      aptitudes: {coo: 25, ref: 20}
      armor: [standard vacsuit]
      skills: {fray: 60, kinetic weapons: 60, medicine: 60, free fall: 75, perception: 55}
      weapons: [{name: heavy pistol, spare: 40}, knife]
      gear: [3 nanobandages]
    - name: Tally
      player: true
      at: [2, -1.5]
      morph: Synth
      aptitudes: {coo: 20, int: 20}
      armor: [industrial armor]
      skills: {fray: 45, beam weapons: 60, hardware: 65, free fall: 45, perception: 50}
      weapons: [particle beam bolter]
  Crew:
    - name: Sato
      at: [9, -8]
      morph: Bouncer
      armor: [smart vac clothing]
      skills: {fray: 40, kinetic weapons: 40, hardware: 70, free fall: 70}
      weapons: [{name: medium pistol, spare: 12}]
      tactics: {post: Sick bay}
  Pirates:
    - {stock: Pirate, name: Looter, count: 2, at: [18, 10], unaware: true, tactics: {morale: 50}}
    - {stock: Street thug, name: Cook, at: [24, -9], unaware: true, gear: [2 nanobandages]}
    - {stock: Security drone, name: Drone, count: 2, at: [33, -8], unaware: true}
    - name: Cutter
      at: [32, 11]
      unaware: true
      morph: Synth
      aptitudes: {som: 25}
      skills: {fray: 35, spray weapons: 50, blades: 50, free fall: 45}
      weapons: [shredder, diamond axe]
    - stock: Soldier
      name: Captain Vesk
      at: [44, 1]
      unaware: true
      gear: [bridge key]
      tactics: {post: Bridge}
    - {stock: Pirate, name: Mate, at: [41, -3], unaware: true}
map:
  walls:
    # The hull, clockwise from the airlock.
    - [[0, 1], [0, 3], [6, 3], [6, 14], [36, 14], [41, 11], [41, 6], [45, 5], [49, 2]]
    - [[49, -2], [45, -5], [36, -6], [36, -11], [6, -11], [6, -3], [0, -3], [0, -1]]
    # The airlock's inner wall, and the two sides of the spine.
    - [[6, 3], [6, 1]]
    - [[6, -1], [6, -3]]
    - [[6, 2], [11, 2]]
    - [[13, 2], [26, 2]]
    - [[28, 2], [36, 2]]
    - [[6, -2], [8, -2]]
    - [[10, -2], [20, -2]]
    - [[22, -2], [31, -2]]
    - [[33, -2], [36, -2]]
    # Between the rooms.
    - [[22, 2], [22, 5]]
    - [[22, 7], [22, 14]]
    - [[15, -2], [15, -11]]
    - [[28, -2], [28, -7]]
    - [[28, -9], [28, -11]]
    - [[36, 14], [36, 10]]
    - [[36, 8], [36, 1]]
    - [[36, -1], [36, -6]]
    - [[36, 6], [38, 6]]
    - [[40, 6], [41, 6]]
    - {name: Reactor core, points: [[28, 7], [31, 7], [31, 10], [28, 10], [28, 7]]}
  doors:
    - {name: Outer lock, from: [0, -1], to: [0, 1], state: locked, material: airlock door}
    - {name: Inner lock, from: [6, -1], to: [6, 1], material: airlock door}
    - {name: Hold door, from: [11, 2], to: [13, 2], material: metallic foam}
    - {name: Reactor door, from: [26, 2], to: [28, 2], material: metallic foam}
    - {name: Sick bay door, from: [8, -2], to: [10, -2], material: polymer}
    - {name: Galley door, from: [20, -2], to: [22, -2], material: polymer}
    - {name: Workshop door, from: [31, -2], to: [33, -2], material: polymer}
    - {name: Cargo hatch, from: [22, 5], to: [22, 7], material: metallic foam}
    - {name: Pantry hatch, from: [28, -7], to: [28, -9], material: polymer}
    - {name: Crawlway hatch, from: [36, 8], to: [36, 10], material: polymer}
    - {name: Service hatch, from: [38, 6], to: [40, 6], material: polymer}
    - {name: Bridge door, from: [36, -1], to: [36, 1], state: locked, material: airlock door}
  windows:
    - {name: Viewport, from: [49, 2], to: [49, -2], material: armored glass}
  obstacles:
    - {name: Ore pods, from: [9, 5], to: [14, 5], cover: moderate}
    - {name: Cargo net, from: [16, 8], to: [20, 8], cover: minor}
    - {name: Container, points: [[8, 9], [12, 9], [12, 12]], cover: major}
    - {name: Counter, from: [21, -7.5], to: [26, -7.5], material: counter}
    - {name: Healing vat, from: [11, -6], to: [11, -9], cover: major}
    - {name: Workbench, from: [30, -5], to: [34, -5], material: desk}
    - {name: Consoles, points: [[41, 3], [42.5, 1.5], [42.5, -1.5]], material: desk}
  zones:
    - {name: Hold, outline: [[6, 2], [22, 2], [22, 14], [6, 14]], conditions: [dim]}
    - {name: Reactor, outline: [[22, 2], [36, 2], [36, 14], [22, 14]]}
    - {name: Leak, outline: [[31, 2], [36, 2], [36, 9], [31, 9]], hazard: Coolant leak}
    - {name: Sick bay, outline: [[6, -2], [15, -2], [15, -11], [6, -11]]}
    - {name: Galley, outline: [[15, -2], [28, -2], [28, -11], [15, -11]]}
    - {name: Workshop, outline: [[28, -2], [36, -2], [36, -11], [28, -11]]}
    - {name: Bridge, outline: [[36, 6], [41, 6], [45, 5], [49, 2], [49, -2], [45, -5], [36, -6]]}
