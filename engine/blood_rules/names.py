"""Names that suit each race: a given name, and a family name in two halves."""

from engine.dice import Dice

_ELF = (
    "Aelin Caladrel Eltharin Faelan Ithil Lirael Maelor Naeris Saren Thalion Vaelis Yrsel",
    "Dawn Star Silver Moon Sun Swift Bright Sea",
    "spire song crest wing gleam sail mantle fall",
)
_HUMAN = (
    "Anders Bruno Dieter Emil Franz Gunther Hanna Jurgen Katrin Lothar Otto Ulrike Wolf",
    "Alt Eisen Gold Hoch Kessel Roth Stein Wald",
    "bach berg dorf feld hauser mann meyer stadt",
)
_GREEN = (
    "Bazza Dregg Gazza Grot Krug Mugg Nazgob Ruk Skab Snagga Urg Wazza Zog",
    "Bone Boot Face Gut Knee Neck Shin Skull",
    "basha bita breaka kicka mangla rippa snappa stompa",
)
_PARTS = {
    "Amazon": (
        "Anaca Calli Citla Ixa Kaya Maita Nayra Quilla Sisa Tala Xoca Yara Zuma",
        "Jade Macaw Orchid Puma Rain River Sun Viper",
        "claw dancer eye feather heart runner spear step",
    ),
    "Bretonnian": (
        "Alain Bertrand Cedric Etienne Gaston Guy Henri Luc Odo Perrin Remy Thierry Yves",
        "Beau Belle Chateau Clair Fonte Mont Roche Val",
        "court fleur fort lac mont neuf noir rive",
    ),
    "Chaos": (
        "Azrak Drugor Gharn Gorath Khazrik Malgor Mordrek Rhaag Skarn Thrax Ulgor Vorgath",
        "Black Blood Doom Dread Gore Iron Rot Spite",
        "brand fang hide hoof horn howl maw scar",
    ),
    "Chaos Dwarf": (
        "Bazrak Dhurzag Ghazak Hashrik Khorzad Mazhar Nazdrak Rykaz Tordrek Uzkul Zhargon",
        "Ash Brass Cinder Coal Slag Smoke Soot Tar",
        "beard brow chain fist forge helm lash tusk",
    ),
    "Dark Elf": (
        "Arzeth Drusala Khaleth Lokhar Malys Morvael Nythra Rauth Sythe Tyrath Vexia Zarek",
        "Bleak Cold Dusk Grim Night Raven Shadow Venom",
        "barb blade heart kiss shard thorn veil whisper",
    ),
    "Dwarf": (
        "Bardin Borri Dagna Durgan Grundi Hargin Helga Kadrin Morgrim Nalri Orrek Thrund",
        "Ale Anvil Copper Deep Flint Granite Iron Oath",
        "beard boot brow delver fist hammer keg shield",
    ),
    "Goblin": (
        "Blix Dibz Fizzik Gitz Grib Nibbla Nog Pox Skiv Snik Squig Wort Zit",
        "Ankle Ear Nose Pocket Rat Shroom Toe Wart",
        "bita chewa licka nicka picka pincha poka sniffa",
    ),
    "Halfling": (
        "Alby Bertie Cobb Daisy Dudley Fennel Hob Lottie Milo Ned Posy Tuck Wilbur",
        "Apple Butter Crumble Gravy Honey Mutton Pickle Plum",
        "barrel belly bottom crust foot kettle pot spoon",
    ),
    "High Elf": _ELF,
    "Human": _HUMAN,
    "Lizardmen": (
        "Chak Huan Itzi Kroq Lotl Oxa Poqo Qua Tenq Tiki Tlax Xilo Zlat",
        "Axo Chaqu Hexo Ixti Quetza Teno Tzun Xlan",
        "atl coa huac lotl pec qan tec xul",
    ),
    "Norse": (
        "Arne Bjorn Eirik Freya Gudrun Halvar Ivar Knut Leif Ragna Sigurd Torvald Ulf",
        "Bear Frost Ice Mead Raven Storm Whale Wolf",
        "axe bane beard born breath pelt rider tooth",
    ),
    "Orc": _GREEN,
    "Skaven": (
        "Fesk Ikrit Kritch Nurrik Queel Rasknit Skab Skitter Sleek Snitch Tikk Vrisk Zeek",
        "Black Gutter Mange Plague Quick Sewer Twitch Warp",
        "claw fang fur gnaw paw snout tail whisker",
    ),
    "Undead": (
        "Aldous Barnabas Cornelius Edgar Ezra Hester Ichabod Lenore Mort Osric Silas Vesper",
        "Barrow Coffin Crypt Dust Grave Marrow Shroud Tomb",
        "bones creak moan mould rattle shank wail worm",
    ),
    "Wood Elf": (
        _ELF[0],
        "Ash Birch Briar Fern Moss Oak Rowan Willow",
        "bough dancer glade leaf shade song step wind",
    ),
}
_BIG_GUY = (
    "Bolg Drog Grum Hrud Lug Morg Oaf Plod Thud Ugg",
    "Boulder Cart Gate Mountain Ox Post Tower Wall",
    "biter bender crusher eater heaver lifter shaker tipper",
)


def name_for(race: str, big_guy: bool, dice: Dice) -> str:
    lists = [words.split() for words in (_BIG_GUY if big_guy else _PARTS[race])]
    given, head, tail = (words[dice.die(len(words)) - 1] for words in lists)
    return f"{given} {head}{tail}"
