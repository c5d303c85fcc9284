//# do need("maze/rng")
// ---- Drawing from a list -------------------------------------------------------------------------

// Removes any one item from a list and returns it.
function TakeRandom(maze, items) {
    local index = RandomBelow(maze, items.len());
    local item = items[index];
    items[index] = items.top();
    items.pop();
    return item;
}
