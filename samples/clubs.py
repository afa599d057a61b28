"""The sample teams' names and colours."""

SLUG = "demo"  # the address of the main game's sample league

NAVY, BLACK, WHITE, RED, GOLD = "#0b2351", "#111111", "#ffffff", "#d2122e", "#f5b91e"

# By race: the club that it plays as, and its guernsey.
CLUBS = {
    "Amazon": ("Fremantle", "#3b1a66", WHITE, "vee"),
    "Bretonnian": ("Essendon", BLACK, RED, "sash"),
    "Chaos": ("Collingwood", BLACK, WHITE, "stripes"),
    "Chaos Dwarf": ("Richmond", BLACK, GOLD, "sash"),
    "Dark Elf": ("Port Adelaide", BLACK, "#0a95a8", "vee"),
    "Dwarf": ("Melbourne", NAVY, RED, "yoke"),
    "Goblin": ("St Kilda", RED, BLACK, "stripes"),
    "Halfling": ("Carlton", NAVY, WHITE, "plain"),
    "High Elf": ("Adelaide", NAVY, GOLD, "hoops"),
    "Human": ("Hawthorn", "#4d2004", GOLD, "stripes"),
    "Lizardmen": ("West Coast", "#123c8c", GOLD, "yoke"),
    "Norse": ("Brisbane", "#7a0b38", GOLD, "yoke"),
    "Orc": ("Western Bulldogs", "#17489e", RED, "hoops"),
    "Skaven": ("Sydney", WHITE, RED, "yoke"),
    "Undead": ("Geelong", WHITE, NAVY, "hoops"),
    "Wood Elf": ("Kangaroos", WHITE, "#1a4fb4", "stripes"),
}
LOCALS = ("Gutter Rats", "Tannery Boys", "Lantern Street", "Old Quarry")
