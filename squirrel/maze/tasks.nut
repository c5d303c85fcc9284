// ---- Tasks ---------------------------------------------------------------------------------------
// The game stops a script that runs too long in one call. So long work is written as tasks: generator
// functions, which RunSlice runs for one slice in each tick. A task yields in three ways:
//     yield Call(Other(x));   runs another task, and goes on when that has ended
//     yield NextTick();       goes on in the next slice
//     yield Fail(...);        ends the whole job
// Each of the three returns true, which tells a task that has yielded from one that has ended.
// A long loop takes its steps from stepsLeft, and yields NextTick() when none are left.

stepsPerSlice <- 1300;  // a step is the work on one tile, room or piece: up to about 14 lines
stepsLeft <- 0;
isSliceOver <- false;
tasks <- [];  // the one that is running is last, after the one that called it

function IsSliceFull(steps = 1) {
    stepsLeft -= steps;
    return stepsLeft <= 0;
}

function NextTick() {
    isSliceOver = true;
    return true;
}

// A function with no yield in it is no generator. It has run already, and has given null.
function Call(task) {
    if (task != null) {
        tasks.push(task);
    }
    return true;
}
