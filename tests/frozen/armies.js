// The armies of the frozen examples. Between them they use most of what a muster can say.

const MAP = ["..hh..r.ww..", "..hh..r...x.", "======R===g.", "....m.f...x.", ".w....r...x.", ".w....r....."];

export const ARMIES = {
  Tactics: `Rules: Tactics
Title: The siege of Reed Keep
Side: House Marrow
Wealth: 2
Commander: Edric Marrow - Tactics 3
Noble: Red Hob - Tactics 4, Doubted
Pikes - Fighting 3, Awareness 2, Improved armour
Rams - Tactics 3, Health 4
Foxes - Marksmanship 2, Stealth 3, Health 4
Vs.
Side: House Tarn
Wealth: 4
Commander: Ysa Tarn - Tactics 3
Wall: The Gatehouse
Guard - Fighting 3, Health 6
Bowmen - Marksmanship 3, Stealth 2, Health 4`,

  "Tactics, three sides": `Rules: Tactics
Title: The quarrel at Three Stones
Side: House Marrow
Commander: Edric Marrow - Tactics 2
Doctrine: attack
Pikes - Fighting 3, Health 4
Vs.
Side: House Tarn
Commander: Ysa Tarn - Tactics 2
Doctrine: charge
Pikes - Equestrian 2, Health 4
Vs.
Side: 王家
Commander: Zoë Fenn - Tactics 3
Doctrine: attack
Pikes - Marksmanship 2, Stealth 2, Health 4`,

  Champions: `Rules: Champions
Title: The storm of Saltmere
Side: House Marrow
Edric Marrow - Master Battle (10,000,000 Conscripts, 400 Knights)
Champion: Wyl Sedge - Grandmaster Mace
Tobren Hask - Expert Battle (2,700 Men-at-Arms)
Vs.
Side: House Tarn
Fortification: Castle
Ysa Tarn - Master Battle, Expert Sword (900,000 Knights)
Champion: Gar Pell - Master Axe
Odo Fenn - Novice Battle (1,500 Men-at-Arms)`,

  Realm: `Rules: Realm
Title: The meeting at Stag Tor
Side: House Marrow
Heron Lances - Cavalry, Level 2, Ambush
Swordsmen 1 - STR 20, DEF 12, SPD 4, STA 2
Archers 1
Manoeuvre: Wedge - Cavalry, STR +3, DEF -2
Vs.
Side: House Tarn
Commander: Ysa Tarn
Hill Guard - Shieldbearers, Soldiers 8, Loyalty 55, EXP 20, Battles 1, Defeats 1
Special Forces 1`,

  "Realm Naval": `Rules: Realm Naval
Title: The fight in the Narrows
Side: House Marrow
Raid Ships 1 - Ironborn
Bowship 1
Special Forces 1
Vs.
Side: House Tarn
War Galley 1 - Level 2
War Galley 2`,

  Warfare: `Rules: Warfare
Title: The battle of Thornwick
Weather: heavy rain
Side: House Marrow
House Power: 30
Commander: Edric Marrow - Warfare 4, Strategy 1B, Command 1B
Sub-commander: Wyl Sedge - Warfare 3
Knights - Trained Cavalry, Fighting 4, Upgraded armor
Hero: Anya Rook - Warfare 2
Bowmen - Trained Archers, Marksmanship 4, Hiding
Vs.
Side: House Tarn
Fortification: Tower
Goal: capture
Commander: Ysa Tarn - Warfare 4
Guard - Veteran Garrison, Infantry, Fighting 4, Health 14
Reavers - Trained Raiders, Fighting 3, Health 12`,

  "Warfare on a map": `Rules: Warfare
Title: The assault on Otter Gate
Advanced orders: yes
Facing: yes
Formations: yes
Map: 12 x 6
${MAP.map((row, place) => `Row ${place + 1}: ${row}`).join("\n")}
Place: Gallows Hill at C1
Side: House Marrow
Commander: Edric Marrow - Warfare 5
Pikes - Veteran Infantry, Fighting 4, Wedge, at H3 facing east
Lancers - Veteran Cavalry, Fighting 4, at H5
Sappers - Veteran Engineers, Warfare 4
Engine: Old Wolf - Trebuchet
Vs.
Side: House Tarn
Commander: Ysa Tarn - Warfare 4
Guard - Veteran Garrison, Fighting 4, Health 15, at I4
Bowmen - Veteran Archers, Marksmanship 4, at L2`,
};

const TACTICS = ["die = 2d6", "defender-hurts-shooters = no", "ambush-bonus = 4", "wall-difficulty = 6", "round-limit = 12"];
const REALM = ["rout-at = 20", "spares = free", "flank-bonus = 4", "loyalty-threshold = 70", "exp-victory = 25", "round-limit = 12"];
const WARFARE = ["penalty-dice = drop", "mob = yes", "failed-surrender = rout", "near-miss = standing", "overwhelming = yes", "round-limit = 12"];

/** Other house rules for each of those. */
export const HOUSE_RULES = {
  Tactics: TACTICS,
  "Tactics, three sides": ["die = d6"],
  Champions: ["break-check = opposed", "decoys = ignore", "weights = knights 12, elephants 50", "round-limit = 30"],
  Realm: [...REALM, "platoon-health = 120", "cavalry-preset = STR 22, SPD 9"],
  "Realm Naval": [...REALM, "opening-bonus = 4", "spoils-victory = 30", "bowship-preset = FPW 24"],
  Warfare: WARFARE,
  "Warfare on a map": WARFARE,
};

/** The two houses of a campaign in each rule set but Realm. */
export const ROSTERS = {
  Tactics: {
    Corvane: "Commander: Isaude - Tactics 3\nPikes - Fighting 3, Health 4",
    Ostrey: "Commander: Aumery - Tactics 2\nLevy - Fighting 1, Health 4",
  },
  Champions: { Corvane: "Isaude - Expert Battle (4,000 Men-at-Arms)", Ostrey: "Aumery - Master Battle (900 Knights)" },
  Warfare: {
    Corvane: "Commander: Isaude - Warfare 5\nGuards - Veteran Infantry, Fighting 5",
    Ostrey: "Commander: Aumery - Warfare 3\nLevy - Trained Infantry",
  },
};
