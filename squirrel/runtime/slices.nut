//# do need("runtime/build")
//# if shifting
//# do need("runtime/shift")
//# endif
// ---- Running jobs in slices ----------------------------------------------------------------------

lastSliceAt <- null;

// The first task of every job.
function RunJob() {
    if (discarded.len() > 0) {
        yield Call(RemoveDiscarded());  // what a stopped slice left
    }
    local isWanted = job.isWanted;
    if (job.isAccepted || isWanted == null || isWanted(job.argument)) {
        job.isAccepted = true;
        local work = job.work;
        yield Call(work(job.argument));
    }
}

// A stalled server can trip the loop guard on any script, at any line.
function RecoverFromStop() {
    CloseStoppedBatch();
    DiscardUnfinished();
    tasks.clear();
    job.stops++;
    if (job.stops >= 3) {
        FailForNow("stopped");
    }
}

// Each try waits longer than the last, up to half a minute.
function PlanRetry() {
    local again = NewJob(job.work, job.argument, job.isWanted);
    again.seed = job.seed;
    //# if shifting
    if (job.work == Shift && isRebuilding) {
        again = NewJob(Build, job.seed);  // no maze is left to shift
    }
    //# endif
    again.tries = job.tries + 1;
    retry = { job = again, due = Time() + (again.tries < 10 ? 3 * again.tries : 30) };
    KeepClockGoing();
}

function RunTasks() {
    stepsLeft = stepsPerSlice;
    isSliceOver = false;
    if (job.keepClear != null && !KeepClear(job.keepClear)) {
        return Fail("crowded", { name = OurName("waiting") });
    }
    if (tasks.len() == 0) {
        tasks.push(RunJob());
    }
    while (!isSliceOver && tasks.len() > 0) {
        local hasYielded = resume tasks.top();
        if (!hasYielded) {
            tasks.pop();
        }
    }
    CloseBatch();
}

function RunSlice() {
    if (Time() == lastSliceAt) {
        return;  // a stop has left two chains of slices, and this ends one
    }
    if (job == null && requests.len() == 0) {
        sliceQueuedAt = null;
        return;
    }
    QueueSlice();  // first, so that the chain outlives a slice that is stopped
    lastSliceAt = Time();
    if (job == null) {
        job = requests.remove(0);
    }
    if (job.isInSlice) {
        RecoverFromStop();
    }
    job.isInSlice = true;
    if (job.outcome == null) {
        RunTasks();
    }
    if (job.outcome != null) {
        if (job.outcome == "failed for now" && job.seed != null) {
            PlanRetry();
        }
        tasks.clear();
        job = NewJob(CleanUp);
    } else if (tasks.len() == 0) {
        job = null;
    } else {
        job.isInSlice = false;
    }
}
