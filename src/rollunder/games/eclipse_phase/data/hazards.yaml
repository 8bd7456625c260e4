# Figures from the second printing of Eclipse Phase by Posthuman Studios, LLC
# (https://eclipsephase.com), under the Creative Commons Attribution-NonCommercial-ShareAlike 3.0
# licence (https://creativecommons.org/licenses/by-nc-sa/3.0/), which this file shares.
# A pod's flesh is a biomorph's. A seal keeps a toxin out unless the hit that brings it does damage.

# Toxins
- name: BTX
  aliases: [BTX2, frog bite]
  about: Toxin. By skin, injection or mouth.
  affects: [biomorph, pod]
  stopped_by: [Toxin Filters, sealed]
  eased_by: {Medichines: {test: 30, damage: half}}
  onset: 1 round
  test: som x2
  failure: {incapacitated: 1 hour}
  then: [{damage: 2d10+10, rounds: 3}]
- name: CR gas
  about: Toxin. By skin or breath. The further -10 is on Perception by sight.
  affects: [biomorph, pod]
  stopped_by: [Toxin Filters, sealed]
  eased_by: {Medichines: {duration: 5 minutes}}
  onset: 1 round
  duration: 20 minutes
  damage: 1d10/2
  modifier: -20
  then: [{modifier: -10, on: perception}]
- name: Flight
  about: Toxin. By breath.
  affects: [biomorph, pod]
  stopped_by: [Toxin Filters, sealed, Full helmet]
  eased_by: {Medichines: {test: 30, duration: 5 minutes}}
  onset: 3 rounds
  duration: 1 hour
  test: wil x3
  failure: {stress: 1d10}
  judged: -30 to resist intimidation and fear
  lasts: 1 hour
- name: Nervex
  about: Toxin. By any route. Fatal 10 minutes after exposure, unless it is lifted, as by atropine.
  affects: [biomorph, pod]
  stopped_by: [Toxin Filters, sealed]
  eased_by: {Medichines: {duration: 5 minutes}}
  onset: 1 minute
  test: som x1
  failure: {incapacitated: until lifted}
  success: {modifier: -20}
  then: [{onset: 9 minutes, kills: true}]
- name: Oxytocin-A
  aliases: [oxytocin]
  about: Toxin. By breath or injection.
  affects: [biomorph, pod]
  stopped_by: [Toxin Filters, Medichines, sealed]
  onset: 3 minutes
  judged: -30 on WIL and Kinesics tests that turn on trust
  lasts: 2 hours
- name: Twitch
  about: Toxin. By any route.
  affects: [biomorph, pod]
  stopped_by: [Toxin Filters, sealed]
  eased_by: {Medichines: {test: 30, duration: 5 minutes}}
  onset: 3 rounds
  duration: 10 minutes
  test: som x1
  failure: {incapacitated: until lifted}
  success: {modifier: -20}

# Nanotoxins
- name: Disruption
  aliases: [degeneration]
  about: Nanotoxin. By injection or mouth.
  affects: [biomorph, pod]
  stopped_by: [Nanophages]
  duration: 8 hours
  every: 1 hour
  aptitudes: {coo: -5, ref: -5, cog: -5}
  at_zero: incapacitated
- name: Necrosis
  about: Nanotoxin. By injection or mouth.
  affects: [biomorph, pod]
  stopped_by: [Nanophages]
  onset: 3 rounds
  damage: 1d10/2
  rounds: 20
- name: Neuropath
  about: Nanotoxin. By skin, injection or mouth. Say 'anyway' for the kind that works on synthmorphs.
  affects: [biomorph, pod]
  stopped_by: [Nanophages, sealed]
  eased_by: {ignores 1 wound: {modifier: 10}, ignores 2 wounds: {modifier: 20}, ignores 3 wounds: {modifier: 30}}
  onset: 3 rounds
  duration: 8 hours
  test: wil x3
  failure: {incapacitated: until lifted}
  success: {modifier: -30}
- name: Nutcracker
  about: Nanotoxin. By injection or mouth. It destroys a cortical stack in 6 hours.
  stopped_by: [Nanophages]
  onset: 1 hour
  judged: the victim notices that the cortical stack is under attack
  then:
    - {onset: 2 hours, judged: the cortical stack is cut off and backs up no more}
    - {onset: 3 hours, judged: the cortical stack is destroyed}

# Hostile environments
- name: Asphyxiation
  aliases: [unbreathable atmosphere, unbreathable air, suffocation]
  about: Environment. A test against panic, then a DUR test each 30 seconds after the first minute.
  affects: [biomorph, pod]
  stopped_by: [sealed, Full helmet]
  eased_by: {Oxygen Reserve: {delay: 3 hours}, Respirocytes: {delay: 4 hours}, Enhanced Respiration: {delay: 10 minutes}}
  while_exposed: true
  test: wil x3
  failure: {stress: 1d10/2, incapacitated: 1 round}
  then:
    - {onset: 90 seconds, every: 30 seconds, test: dur, test_modifier: -10, harder: -10, until_failure: true, failure: {incapacitated: until lifted}}
    - {onset: 1 minute, every: 1 minute, damage: 10, no_wounds: true}
- name: Vacuum
  about: Environment. Asphyxiation begins after a minute. In open space, add Cold of space.
  affects: [biomorph, pod]
  stopped_by: [sealed, Vacuum Sealing]
  eased_by: {Oxygen Reserve: {delay: 4 minutes}}
  while_exposed: true
  onset: 1 minute
  test: wil x3
  failure: {stress: 1d10/2, incapacitated: 1 round}
  then:
    - {onset: 30 seconds, every: 30 seconds, test: dur, test_modifier: -10, harder: -10, until_failure: true, failure: {incapacitated: until lifted}}
    - {onset: 1 minute, every: 1 minute, damage: 10, no_wounds: true}
- name: Cold of space
  about: Environment. For those in vacuum without thermal protection.
  affects: [biomorph, pod]
  stopped_by: [sealed, Vacuum Sealing]
  while_exposed: true
  onset: 1 minute
  every: 1 minute
  damage: 10
- name: Toxic atmosphere
  aliases: [toxic air]
  about: Environment. A REF test to hold one's breath, which leads to asphyxiation. One who is warned need not test, so lay Asphyxiation.
  affects: [biomorph, pod]
  stopped_by: [sealed, Full helmet]
  eased_by: {Oxygen Reserve: {delay: 3 hours}}
  while_exposed: true
  test: ref x3
  then:
    - {after: failure, every: 1 round, damage: 10}
    - {test: wil x3, failure: {stress: 1d10/2, incapacitated: 1 round}, eased_by: {Respirocytes: {delay: 4 hours}, Enhanced Respiration: {delay: 10 minutes}}}
    - {onset: 90 seconds, every: 30 seconds, test: dur, test_modifier: -10, harder: -10, until_failure: true, failure: {incapacitated: until lifted}}
    - {onset: 1 minute, every: 1 minute, damage: 10, no_wounds: true}
- name: Corrosive atmosphere
  aliases: [corrosive air]
  about: Environment. Unshielded gear, and so a synthmorph or a suit, loses 1 to 5 a minute, which is left to the referee.
  affects: [biomorph, pod]
  stopped_by: [sealed]
  while_exposed: true
  every: 1 round
  damage: 10
- name: Underwater
  aliases: [water]
  about: Environment. It hinders everyone. One who has begun to drown goes on until treated, which is 'suffer Underwater off'.
  while_exposed: true
  modifier: -20
  on: physical
  slows: 4
  then:
    - affects: [biomorph, pod]
      stopped_by: [sealed, Full helmet, Gills]
      eased_by: {Oxygen Reserve: {delay: 3 hours}, Respirocytes: {delay: 4 hours}, Enhanced Respiration: {delay: 10 minutes}}
      onset: 90 seconds
      every: 30 seconds
      test: dur
      test_modifier: -10
      harder: -10
      until_failure: true
    - {after: failure, incapacitated: until lifted, outlasts_exposure: true}
    - {after: failure, onset: 1 minute, every: 1 minute, damage: 10, no_wounds: true, outlasts_exposure: true}
- {name: Mild contamination, about: Environment., affects: [biomorph, pod], stopped_by: [sealed, Full helmet, Toxin Filters], while_exposed: true, modifier: -10, on: physical}
- {name: Severe contamination, about: Environment., affects: [biomorph, pod], stopped_by: [sealed, Full helmet, Toxin Filters], while_exposed: true, modifier: -30, on: physical}
