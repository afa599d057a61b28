"""Every skill and trait, by category, with what it does."""

LEARNABLE = {
    "General": {
        "Block": "Stays on his feet when the block die shows both players down.",
        "Dauntless": "Against a stronger player, counts as equal before assists if 2D6 beats "
        "that player’s strength.",
        "Dirty Player": "Adds 2 to either the armour roll or the injury roll when he fouls.",
        "Frenzy": "Always follows up, and has to block again if both players are still standing.",
        "Kick": "Adds 1 to both rolls of a penalty, and can halve how far his long kick scatters.",
        "Leader": "His side has an extra team re-roll each half while he is on the field.",
        "Nerves of Steel": "Tackle zones do not hinder his passes, catches or interceptions.",
        "Pass Block": "When an opponent passes, can first move up to 3 squares to intercept or to "
        "stand beside the thrower or the target.",
        "Pro": "Once a turn he can try for a re-roll of his own, and gets it on a 4 or more.",
        "Shadowing": "Can stay with an opponent who dodges away, if 2D6 plus that player’s "
        "movement less his own is at most 7.",
        "Strip Ball": "A ball carrier whom he pushes back drops the ball.",
        "Sure Hands": "Re-rolls a failed pick-up or hand pass, and is proof against Strip Ball.",
        "Tackle": "Opponents cannot use Dodge to get away from him or to survive his block.",
    },
    "Agility": {
        "Catch": "Re-rolls a failed catch or interception.",
        "Diving Catch": "Can move one square toward an inaccurate pass before it comes down.",
        "Diving Tackle": "Can dive into the square that a dodger left, taking 2 off the dodge.",
        "Dodge": "Re-rolls one failed dodge a turn, and is only pushed by a 5 on the block die.",
        "Jump Up": "Gets up without spending movement, and can then block.",
        "Leap": "Once a turn can jump two squares without dodging, on an unmodified agility roll.",
        "Side Step": "Chooses which empty square he is pushed into.",
        "Sprint": "Can go for three extra squares, not two.",
        "Sure Feet": "Once a turn, re-rolls a failure when going for it.",
    },
    "Strength": {
        "Break Tackle": "Once a turn, dodges with his strength in place of his agility.",
        "Guard": "Can assist a block even with other opponents beside him.",
        "Mighty Blow": "Adds 1 to either the armour roll or the injury roll after his block.",
        "Multiple Block": "Can block two neighbouring opponents together, against their "
        "combined strength.",
        "Piling On": "Can fall on his victim, unhurt, to re-roll the armour roll.",
        "Stand Firm": "Cannot be pushed back, and a failed dodge merely stops him.",
        "Strong Mark": "Catches and intercepts with his strength in place of his agility.",
    },
    "Passing": {
        "Accurate": "Adds 1 to his passes.",
        "Dump-Off": "Can get a quick pass away just before he is blocked.",
        "Pass": "Re-rolls a failed pass.",
        "Safe Throw": "An interception of his pass is cancelled on a 2 or more.",
        "Shot": "Re-rolls a failed shot at goal.",
        "Strong Arm": "Adds 1 to his short and long passes.",
    },
}

TRAITS = {
    "Always Hungry": "No effect in Blood Rules, where nobody can be thrown.",
    "Bone Head": "Rolls a D6 before acting. On a 1 he does nothing, and has no tackle zone until "
    "he next passes the roll.",
    "Horns": "Has 1 more strength in a blitz, after a run-up of at least one square.",
    "Prehensile Tail": "Opponents take 1 off a dodge away from him.",
    "Really Stupid": "Like Bone Head, but fails on 1 to 3 unless a sensible team-mate stands "
    "beside him.",
    "Regenerate": "Shrugs off a casualty, even death, on a 4 or more.",
    "Stunty": "Dodges into tackle zones unhindered. His passes count as one range longer, and "
    "injury rolls against him add 1.",
    "Take Root": "Misses the first half on a D6 of 1 to 3 before the match.",
    "Thick Skull": "On a 4 or more, is only stunned when he would be knocked out.",
    "Throw Team-mate": "No effect in Blood Rules, where nobody can be thrown.",
    "Wild Animal": "Acts only on a D6 of 4 or more, or 2 or more to block or blitz.",
}

SKILLS = {name: text for group in (*LEARNABLE.values(), TRAITS) for name, text in group.items()}
