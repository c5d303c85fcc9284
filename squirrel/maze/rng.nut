// ---- Random numbers ------------------------------------------------------------------------------
// One seed gives one maze on every server. Each result is cut to its low 31 bits, and those are the
// same whether integers have 32 bits or 64.

// Neighbouring values give unrelated results.
function Scramble(value) {
    for (local round = 0; round < 3; round++) {
        value = ((value ^ (value >> 15)) * 739982445 + 1013904223) & 0x7FFFFFFF;
    }
    return value ^ (value >> 15);
}

// The seed picks the sequence as well as the place in it, so two seeds never fall into step.
function SeedRandom(maze, seed) {
    maze.state <- Scramble(seed);
    maze.increment <- Scramble(maze.state) | 1;
}

// A number from 0 to count - 1, for a count up to 65536. The high bits are the most random ones.
function RandomBelow(maze, count) {
    maze.state = (maze.state * 1103515245 + maze.increment) & 0x7FFFFFFF;
    return ((maze.state >> 16) * count) >> 15;
}

// Any one item of a list. A list of one uses up no random number.
function PickRandom(maze, items) {
    return items.len() > 1 ? items[RandomBelow(maze, items.len())] : items[0];
}
