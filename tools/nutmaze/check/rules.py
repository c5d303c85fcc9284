"""The faults that `check` finds in a map and in play. Those of a script's text are in dialect/."""

from nutmaze.findings import LEAK, MISSING_SCRIPT, Rule

RULES = [LEAK, MISSING_SCRIPT]


def _rule(code: str, effect: str, cure: str) -> Rule:
    RULES.append(Rule(code, effect, cure))
    return RULES[-1]


UNREADABLE = _rule(
    "unreadable",
    "Unknown, since the file could not be checked.",
    "Mend the file, or move it out of the folder that is checked.",
)
NOT_PLAYED = _rule(
    "not-played",
    "Unknown, since the maze was not played to the end.",
    "Remove the cause, or pass --waive not-played to accept a maze that is not checked.",
)
OUT_OF_DATE = _rule(
    "out-of-date",
    "Your latest changes are not in the map, so they were not checked.",
    "Run that command, or pass --waive out-of-date to accept the map as it stands.",
)
MISSING_MARKER = _rule(
    "missing-marker",
    "The script cannot tell where the maze stands, and builds nothing.",
    "Add an info_target of that name on the floor, or inject the maze again.",
)
MISSING_TEMPLATE = _rule(
    "missing-template",
    "Nothing spawns from it, so the maze is not built or has holes.",
    "Add the point_template and the entities that it names. inject restores those of nutmaze.",
)
DEAD_OUTPUT = _rule(
    "dead-output",
    "The output fires, and nothing happens.",
    "Correct its target, input or parameter in the entity's Outputs tab, or delete it.",
)
NOT_WIRED = _rule(
    "not-wired",
    "Nothing in the map ever builds the maze.",
    "Give a button an output to the script: OnPressed, CallScriptFunction, generate_maze. "
    "Enable any relay on the way.",
)
UNUSABLE_BUTTON = _rule(
    "unusable-button",
    "Players cannot press it.",
    "Give it a brush in the open, tick a flag that activates it, and clear Starts locked.",
)
UNREACHABLE = _rule(
    "unreachable",
    "Players cannot build the maze, or cannot get into it.",
    "Open a way that is wider and higher than a crouched player, to within sight of the button.",
)
PRESERVED_CLASS = _rule(
    "preserved-class",
    "Its copies outlive the round, and from the second round on the template is empty.",
    "Use func_wall_toggle for brushes and prop_dynamic for models.",
)
ENTITY_IN_VOID = _rule(
    "entity-in-void",
    "The compiler reports a leak: no visibility data, and broken light.",
    "Move the entity, or its origin, inside the map.",
)
UNFINISHED = _rule(
    "unfinished-bsp",
    "Without visibility data the map draws slowly, and without lighting it is flat or black.",
    "Run nutmaze compile on its .vmf, which runs both, and finds any leak that stops them.",
)
BAD_SPAWN = _rule(
    "bad-spawn",
    "The game drops the spawn, so that a team is full too soon, or a player spawns stuck.",
    "Keep spawns 16 units above the floor, a player's width from walls and from each other, "
    "and outside the maze.",
)
LONG_VALUE = _rule(
    "long-value",
    "The compiler stops, or the game overruns a buffer.",
    "Shorten it. Long code belongs in a function of the script.",
)
SCRIPT_ERROR = _rule(
    "script-error",
    "The call ends there, and leaves its work half done.",
    "Mend that line. If the script is nutmaze's, build or inject again.",
)
LOOP_GUARD = _rule(
    "loop-guard",
    'The game may end the call with "Script terminated by SQQuerySuspend", and leave half a maze.',
    "Spread the work over ticks. nutmaze build --preset forum replaces the forum's script.",
)
ENDLESS_LOOP = _rule(
    "endless-loop",
    "The server stalls until the guard ends the call, and the work is never done.",
    "Give the loop a way to end.",
)
ZERO_DELAY_CHAIN = _rule(
    "zero-delay-chain",
    "The tick never ends, and the server hangs.",
    "Give one event of the chain a delay of 0.01 or more.",
)
RUNAWAY_MEMORY = _rule(
    "runaway-memory",
    "The server runs out of memory and crashes.",
    "Find the array, string or recursion that grows without end.",
)
SPAWN_BURST = _rule(
    "spawn-burst",
    "The server hitches, and players may be dropped.",
    "Spawn a few entities in each tick.",
)
ENTITY_LEAK = _rule(
    "entity-leak",
    "Each build leaves more behind, until the server has no edicts left and crashes.",
    "Create it once and keep it, or destroy it before the next build.",
)
STRING_LEAK = _rule(
    "string-leak",
    "The game keeps each distinct string, and can crash when it has too many.",
    "Take no handle to other entities, and send only constant text through EntFire and keyvalues. "
    "If nutmaze 0.1.0 wrote the script, run build or inject again.",
)
EDICT_OVERFLOW = _rule(
    "edict-overflow",
    'At 2048 edicts the server ends with "ED_Alloc: no free edicts".',
    "Check entindex() on what is spawned, and wait a second after removing entities.",
)
REFUSED_COMMAND = _rule(
    "refused-command",
    "The game ignores the command.",
    "Set only the variables that the game allows a map, with the call that it takes them from.",
)
NO_MAZE = _rule(
    "no-maze",
    "A player presses the button, and no maze appears.",
    "Follow what the script printed, or check the wiring from the button to the script.",
)
UNSOLVABLE = _rule(
    "unsolvable",
    "Nobody can get from the entrance to the exit.",
    "Draw it with --picture, and move or resize what blocks the way.",
)
WRONG_MAZE = _rule(
    "wrong-maze",
    "Players get another maze than the preview shows, or half of one.",
    "Move and turn the maze as a whole, and change it in maze.toml, not by hand; build again.",
)
BROKEN_RACE = _rule(
    "broken-race",
    "Players start early or never, or reaching the exit does nothing.",
    "Delete any of its gates and triggers that you changed, and inject again, which restores them; "
    "close any gap beside a gate or in the outer wall; or mend the name in at_finish.",
)
PLAYER_STUCK = _rule(
    "player-stuck",
    "The player cannot move until the round ends.",
    "Move players to separate, open spots first. A waiting marker needs 576 by 576 clear units.",
)
