"""The everyday words for each move, Skill, Harm track and edge, which the copilot is given as hints."""

# A deed comes before the semicolon, and its tools after it, so that “throws her axe” is not a Slash.
SKILL_CUES = {
    "Slash": "slash, hack, cut down/at, cleave, behead; sword, axe, sickle, blade, sabre, swing",
    "Pierce": "pierce, stab, thrust, lunge, jab, skewer, impale; spear, dagger, knife, pike, lance",
    "Bash": "bash, smash, bludgeon, batter, clobber; club, hammer, mace, cudgel, staff, maul, flail",
    "Unarmed": "punch, kick, wrestle, grapple, brawl, tackle, headbutt, choke, bare hands; fist, pin, shove",
    "Intimidate": "intimidate, threaten, scare, frighten, menace, bully, stare … down, glare, loom; threat, back off",
    "Deflection": "deflect, parry, parries, block, turn … aside, fend/ward off; shield, blow",
    "Counter": "counter, counterattack, riposte, hit/strike … back",
    "Command": "command, order, rally, rallies, take charge; lead the, hold the line, obey",
    "Tactics": "tactics, flank, outflank, battle plan, weak point/spot, best ground; formation, battlefield",
    "Footwork": "footwork, footing, keep his/her/my/their feet, on his/her/my/their feet; circle",
    "Combat Awareness": "an opening, gap in … guard, behind his/her/my back; melee",
    "Thrown": "throw, hurl, fling, toss, lob; javelin, sling",
    "Scouting": "scout, reconnoitre, find/pick … way/path/route, keep watch, lie of the land; ahead, spot",
    "Trapping & Tracking": "track, trail, footprint, spoor, snare, trap; hunt",
    "Foraging & Fishing": "forage, fish, find/for food/water; berries, mushroom, gather, roots, nuts, edible, eat, net",
    "Archery": "shoot, fire at, take aim; arrow, bow, longbow, crossbow, shot, loose",
    "Sailing & Navigation": "steer, navigate, row, paddle, pilot; sail, helm, tiller, oar, boat, ship, ferry",
    "Animal Handling": (
        "tame, calm/soothe/coax/train/settle/quiet … dog/hound/horse/mare/mule/ox/bull/hawk/beast/animal; calm, coax, "
        "spooked, dog, mule, ox"
    ),
    "Dodge": "dodge, duck, sidestep, evade, out of the way, dive/jump/leap/roll aside/clear; avoid",
    "Riding": "ride, gallop, canter, spur; saddle, horseback, horse, mount, reins",
    "Ambush & Camouflage": "ambush, camouflage, lie/lying in wait, hide in/among/behind; hide, conceal",
    "Swimming": "swim, dive, wade, afloat, tread water; current, underwater, river",
    "Wilderness": "shelter, make camp, light/start/build a fire, survive, read the sky/clouds; weather",
    "Tradecraft": "barter, trade, sell, peddle; market, wares, profit",
    "Tailoring & Armory": (
        "sew, darn, weave, mend/repair/patch/stitch … cloak/coat/tunic/shirt/clothes/armour/leather; patch, leatherwork"
    ),
    "Smithing & Forging": (
        "temper, reforge, smelt, hammer out, forge … blade/sword/axe/knife/nail/iron/steel/horseshoe, a/the forge; "
        "anvil, iron"
    ),
    "Carpentry & Masonry": "shore up, barricade, rebuild; build a/the, timber, plank, beam",
    "Brewing": "brew, ferment, distil; ale, mead, beer, cider",
    "Fine Crafts": "engrave, inlay, polish; jewel, gem, filigree",
    "Shipwright": "hull, keel, caulk; leak",
    "Engineering & Design": "design, devise, rig; hoist, pulley, catapult",
    "Bowyer & Fletcher": "fletch, make/carve/craft … arrows/bow, restring",
    "Appraisal": "appraise, worth, value, genuine, is a fake; valuable, fetch, quality",
    "Handcrafting": "craft, whittle, carve, improvise, fashion, lash/cobble … together; makeshift",
    "Oversight": "oversee, supervise, organise, organize, coordinate; crew, workers, labourers",
    "Tinkering & Repair": "mend, repair, fix, unjam, working again; tinker, broken, jammed, mechanism",
    "Cooking & Preserving": "cook, bake, roast, pickle, preserve, smoke/salt/cure the; stew, meal, feast, supper, meat",
    "Herbalism": "herb, poultice, antidote, remedy, healing herbs; plant, poison, leaves",
    "Childcare": "baby, birth, infant, newborn, toddler; child, children",
    "Animal Husbandry": "herd, breed, shear, milk, calving, lambing; flock, cattle, cow, sheep, ewe, goat",
    "Farming": "plough, harvest, sow, reap; farm, crop, field, soil, barley",
    "Empathy": "comfort, console, reassure, empathy; grieving, weeping, crying, soothe, feel",
    "Performance": (
        "sing, dance, perform, entertain, recite, juggle, tell … tale/story; song, ballad, tune, play the, lute, "
        "harp, fiddle, flute, audience"
    ),
    "Healing": (
        "heal, bandage, bind, stitch, tend, treat, splint, stabilise, first aid, set … bone/arm/leg, stop … bleeding; "
        "wound, fever"
    ),
    "Etiquette": "etiquette, manners, courtesy, behave, curtsy; polite, custom, offend, court",
    "Seduction": "seduce, flirt, charm, woo; wink, kiss, bed",
    "Influence": "favour, favor, call in, pull … strings; owes, connections, family name, kin",
    "Muse": "inspire, encourage, hearten, embolden; courage, spirits",
    "Debate & Rhetoric": "debate, argue, convince, persuade, plead, appeal, speech, make … case; talk … into",
    "Arithmetic & Accounting": "count, reckon, calculate, tally, audit; ledger, accounts, sums, figures, tax",
    "Investigation": "investigate, search, examine, inspect, clue, piece together; evidence, scene, look for, work out",
    "Folklore & Heraldry": (
        "recall, remember, recognise, recognize, heraldry, coat of arms; legend, lore, tale, banner, crest, lineage"
    ),
    "Cartography": "map, chart; survey",
    "Mentoring": "teach, tutor, instruct, mentor, coach, show … how; lesson, apprentice",
    "Illustration": "sketch, paint, draw … picture/portrait/face/diagram; likeness",
    "Negotiation": "negotiate, haggle, bargain, bribe, parley, broker; terms, deal, truce, price, ransom, agree",
    "Insight": (
        "is/s lying, hiding something, size … up, read his/her/him, tell/see/sense whether/if … honest/lying/truth; "
        "motive, sincere, really wants, tell whether/if, face"
    ),
    "Strategy": "strategy, plan … war/campaign/siege/season; campaign, siege, plan, supply lines",
    "Ritual": "ritual, rite, ceremony, pray, bless, consecrate; funeral, burial, wedding, offering",
    "Preaching": "preach, sermon; gods, faith, repent",
    "Lockpicking": "lockpick, pick … lock/padlock, unlock; lock, padlock, latch, strongbox",
    "Pickpocket": "pickpocket, steal, filch, pick … pocket, lift/cut … purse/key/pouch; purse, pocket, belt",
    "Sneak": (
        "sneak, creep, slip past/into/out/away, tiptoe, slink; unseen, unnoticed, unheard, quietly, silently, "
        "stealth, without … seen/heard/noticed, shadow, tail"
    ),
    "Forgery": "forge, forgery, counterfeit, falsify, fake/copy … letter/seal/signature/writ; papers, seal",
    "Slander & Ridicule": "slander, mock, ridicule, insult, taunt, jeer, smear, spread … rumour/rumor; rumour, laugh",
    "Smuggling": "smuggle, contraband, past … customs/inspection/checkpoint; cargo, false bottom",
    "Deception": "lie, bluff, deceive, trick, pretend, feign, disguise, pose/pass … as, fool; claim",
    "Streetwise": "ask around, underworld, black market; fence, gossip, who runs, streets",
    "Acrobatics": "jump, leap, vault, balance, tumble, squeeze, somersault, swing across/from; ledge",
    "Sleight of Hand": "palm, sleight, swap, switch, cheat, slip … into his/her/their; sleeve, cards",
    "Off-hand & Improvised Combat": "stool, chair, tankard, off/other hand; bottle, pan, bench",
    "Climbing": "climb, scale, clamber, scramble/shin up, abseil; cliff, wall, tree, rope",
}

# These hint at a new sheet's Skills, and not at a roll's, where a clerk or a smith is usually the other party.
_TRADES = {
    "Slash": "swordsman, soldier",
    "Pierce": "spearman",
    "Unarmed": "wrestler",
    "Command": "captain, sergeant",
    "Scouting": "lookout, guide",
    "Trapping & Tracking": "hunter, tracker, trapper, poacher",
    "Foraging & Fishing": "fisher, fisherman",
    "Archery": "archer, bowman",
    "Sailing & Navigation": "sailor, ferryman, navigator",
    "Animal Handling": "falconer",
    "Riding": "rider",
    "Swimming": "diver",
    "Wilderness": "hermit",
    "Tradecraft": "merchant, trader, pedlar",
    "Tailoring & Armory": "tailor, weaver, tanner, seamstress, armourer, cobbler",
    "Smithing & Forging": "smith, blacksmith, farrier",
    "Carpentry & Masonry": "carpenter, mason, stonemason, joiner",
    "Brewing": "brewer, innkeeper",
    "Fine Crafts": "jeweller, goldsmith, silversmith, glassblower",
    "Shipwright": "shipwright, boat builder, boatbuilder",
    "Engineering & Design": "engineer, architect",
    "Bowyer & Fletcher": "fletcher, bowyer",
    "Handcrafting": "potter",
    "Oversight": "foreman, steward",
    "Cooking & Preserving": "baker, butcher",
    "Herbalism": "herbalist, apothecary",
    "Childcare": "midwife, nursemaid",
    "Animal Husbandry": "shepherd, goatherd, drover",
    "Farming": "farmer",
    "Performance": "minstrel, bard, singer, dancer, actor",
    "Healing": "healer, surgeon, physician, nurse",
    "Etiquette": "courtier, noble",
    "Seduction": "courtesan",
    "Muse": "poet",
    "Debate & Rhetoric": "orator",
    "Arithmetic & Accounting": "clerk",
    "Folklore & Heraldry": "herald, scholar",
    "Cartography": "mapmaker, cartographer, surveyor",
    "Mentoring": "teacher",
    "Illustration": "painter, artist",
    "Negotiation": "envoy",
    "Ritual": "priest, priestess",
    "Preaching": "preacher, monk, friar, prophet",
    "Lockpicking": "burglar, locksmith",
    "Pickpocket": "thief, cutpurse",
    "Sneak": "spy",
    "Forgery": "forger",
    "Smuggling": "smuggler",
    "Deception": "liar, swindler",
    "Streetwise": "urchin, beggar",
    "Acrobatics": "acrobat",
    "Sleight of Hand": "gambler",
    "Climbing": "climber",
}
CONCEPT_CUES = {skill: f"{_TRADES.get(skill, '')}; {cues}" for skill, cues in SKILL_CUES.items()}

ODDS_CUES = {
    "harder": (
        "disadvantage, harder, difficult, tricky, d6, not/t easy; "
        "dark, darkness, dusk, at night, fog, mist, rain, downpour, gale, storm, blizzard, sleet, icy, slick, "
        "slippery, wet, fierce, raging, howling, lame, frozen, freezing, numb, exhausted, injured, half asleep, "
        "blindfolded, one handed, no/without tools/light/rope, bent, blunt, rusty, torn, cracked, crumbling, poor, "
        "hurry, hard, barely, shaking, is/s drunk, suspicious"
    ),
    "easier": (
        "advantage, easy, easier, d12; "
        "the best, fine, finest, excellent, proper, perfect, ideal, with … good/real, with … help, is/are helping, "
        "helping him/her/me, plenty of, all the time, asleep, distracted, trusts"
    ),
}

TRACK_CUES = {
    "Crushed": "crushed; bruised, broken, break, bone, rib, smashed, clubbed, fall, battered, trampled, kicked",
    "Bleeding": "bleeding; cut, gash, stabbed, slashed, sliced, arrow, knife, blood, bite, bitten, mauled",
    "Fever": "fever; ill, sick, falls ill, poisoned, infected, festering, disease, chill, venom",
    "Fog": "fog; confused, muddled, concussed, dazed, drugged",
    "Disoriented": "disoriented; dizzy, blinded, deafened",
    "Shock": "shock; terrified, horror, fear, panic, shaken",
    "Tarnished": "tarnished; laughed at, mocked, slandered",
    "Exposed": "exposed; found out, unmasked, caught lying",
    "Disgrace": "disgrace; shamed, humiliated, defied",
}

_DEEDS = [cue for cues in SKILL_CUES.values() for cue in cues.partition(";")[0].split(", ")]
_VERBS = "/".join(each for each in _DEEDS if " " not in each)
_TRACKS = "/".join(TRACK_CUES)
_SOME = "a/an/some/#"
_GAINS = (
    "find/found/get/got/gain/receive/take/took/grab/keep/pocket/pack/win/won/earn/acquire/collect/salvage/scavenge/"
    "borrow/own/carries"
)
_GIVES = "give/gave/hand/pay/paid/lend/lent/sell/sold/gift/award/reward/grant/offer/present"
_HURT = (
    "hurt/wounded/injured/hit/struck/cut/gashed/stabbed/slashed/shot/bitten/mauled/burned/trampled/bruised/poisoned/"
    "ill/sick/dazed/dizzy/concussed/terrified/shaken/shamed/humiliated"
)
_BODY = "arm/forearm/shoulder/leg/thigh/knee/ankle/wrist/head/skull/face/ribs/chest/gut/side"
_FOES = (
    "bandit/raider/brigand/thug/pirate/guard/soldier/mercenary/mercenaries/warrior/knight/archer/assassin/outlaw/men/"
    "bowmen/spearmen/swordsmen/swordsman/wolf/wolves/hound/dog/bear/boar/beast/troll/giant/goblin/skeleton"
)
_ARMS = "sword/axe/spear/pike/knife/knives/dagger/club/cudgel/mace/bow/crossbow/sling/javelin/mail/armour/plate"

# Each move's cues come in three groups: words that ask for it outright, what its sentences say, and their bare shape.
LOOT_CUES = (
    "inventory, restock, to/in/into/on my/his/her/s pack/bag/kit/sheet/gear; "
    f"loot, buy/bought/purchase {_SOME}/the, @/and {_GAINS} {_SOME}, @ take/took/grab/keep/pocket the, keep/pocket it, "
    f"@ m/is/ve/has/have {_GAINS}, pick up, pick it/them up, {_GIVES} @, gave/sold/lent/paid me, inherit, "
    "give/hand/add/put/goes … to/on @, is given, now has/have/own, stock/top up, gift, reward, prize, "
    f"days/week … food/water/rations, # food/water/rations, ^{_SOME} … for @, ^@ … away/out/back/off … with {_SOME}; "
    f"^@, @, ^@ … {_SOME}, {_GAINS}, give me, add, food/water/rations"
)
FOE_CUES = (
    "foe, enemy, enemies, opponent, opposition, monster, boss, villain, encounter, stat, them/party to fight; "
    f"^#, ^{_SOME}/there … {_FOES}, pack/band/gang/pair/group/mob of, armed with, hostile, fight … against, "
    f"for the fight/ambush/battle, ^prepare/spawn, ^add/make/create/need/throw/give/set/get … #/some … {_FOES}, "
    f"^i/we need/want #, ~ by #, # … with/carrying/wielding {_ARMS}; "
    f"^a/an/some, #, {_FOES}, {_ARMS}, attack/charge"
)
SHEET_CUES = (
    "new/a/made/player/playable/guest character/pc/hero, pregen, pre gen, ready made, new player, sheet/character for, "
    "a/new/character sheet, make/write/draft/build/draw/need … character/sheet/pc, roll up, wants to play/be; "
    "character, pc, hero, sheet, ^a/an … named/called, ^create/build/make/generate, to play, join, to the party; "
    "is/s a/an, named/called"
)
ATTEMPT_CUES = (
    "try/tries/attempt/manage to/and, let me try, roll/check/test to/for/from, @ roll to/for, to roll, "
    "^what/which … @ roll, what/which skill, ^what/which skill/roll, what s/is the roll, what do i use/roll, "
    "make/need/for a/an roll/check/test, make/need/for a/an § roll/check/test; "
    f"@/and/to/is/m/are {_VERBS}, ^can/could @ {_VERBS}, @ want/has/have/need to, d like to, "
    f"going to, gonna, @ take a swing/shot/stab/look/run/step, advantage/disadvantage, {', '.join(_DEEDS)}; "
    "^@, @, ^@ … the/his/her/my, ^@ … to/at/into/past/through/across/over, ^can/could @, whether"
)
HARM_CUES = (
    f"#/of/some {_TRACKS}/harm/damage, {_TRACKS} #, #/a point; "
    f"harm, damage, suffer, @/and is/was/gets/got/been/falls {_HURT}/{_TRACKS}, leaves @ {_HURT}/{_TRACKS}, "
    f"@ take/took/get/got a/an … cut/gash/wound/bruise/blow/hit/beating/fall, @ take/took an arrow, "
    f"break/broke/crack/twist/sprain … {_BODY}, @ s {_BODY}, "
    f"@ in/on/across the {_BODY}, {_HURT}/bite/kick @, blood, @ … a/with fever, @ … bleeds, @ fall/fell off/from/down; "
    f"{_TRACKS}, @ is/was/gets ~ … by"
)
CONSEQUENCE_CUES = (
    "consequence/complication/twist/fallout/setback, a/some/any/the … consequence/complication/twist/fallout/setback, "
    "side effect, goes wrong, that/this/last/s omen, for/from/with/~ … omen, omen on/came/fired/#, ^bad/good/omen … ?, "
    "good/bad/nasty/lucky consequence; "
    "idea, omen, suggest"
)
