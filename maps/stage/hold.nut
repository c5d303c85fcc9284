// The door behind the maze holds for 20 seconds after the first human reaches the exit.
function on_first(player) {
    say_centre("Hold for 20 seconds!");
    EntFire("hold_door", "Open", "", 20.0);
}
