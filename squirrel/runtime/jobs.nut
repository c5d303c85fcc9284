//# do need("maze/tasks", "runtime/messages", "runtime/clock")
// ---- Jobs ----------------------------------------------------------------------------------------
// Building, shifting, clearing and marking are jobs, which run one at a time. If the game stops a
// job, the job starts again from its beginning. So each must be safe to repeat.

requests <- [];  // the jobs that wait for their turn
retry <- null;  // a build that failed for a passing reason: { job, due }
sliceQueuedAt <- null;  // when the next call of RunSlice was queued; null if none is

function NewJob(work, argument = null, isWanted = null) {
    return {
        work = work,  // a task, which is given `argument`
        argument = argument,
        isWanted = isWanted,  // is asked once, with `argument`, when the job's turn comes
        isAccepted = false,
        seed = null,  // of the maze that the job builds
        maze = null,
        keepClear = null,  // is given `maze` before each slice, and moves players out of the way
        isInSlice = false,
        stops = 0,
        tries = 0,
        outcome = null  // "failed", or "failed for now"
    };
}

function QueueSlice() {
    CallLater("RunSlice", 0.01);
    sliceQueuedAt = Time();
}

// A request replaces one of its kind that is still waiting, so button spam cannot pile up.
function Request(newJob) {
    if (sliceQueuedAt == null) {
        RunClockIn(1);  // in case the game stops the first slice before it queues the second
        QueueSlice();
    }
    foreach (index, waiting in requests) {
        if (waiting.work == newJob.work && waiting.isWanted == newJob.isWanted) {
            requests.remove(index);
            break;
        }
    }
    requests.push(newJob);
}

function Fail(key, values = null) {
    ReportFailure(key, values);
    job.outcome = "failed";
    return NextTick();
}

// Like Fail, but a build is tried again later. Only its first failure is reported.
function FailForNow(key, values = null) {
    if (job.tries == 0) {
        ReportFailure(key, values);
    }
    job.outcome = "failed for now";
    return NextTick();
}

function CheckJobs() {
    if (sliceQueuedAt != null && Time() > sliceQueuedAt * 1.000001 + 0.1) {
        QueueSlice();  // the chain of slices was broken
    }
    if (retry != null && IsDue(retry.due) && job == null && requests.len() == 0) {
        Request(retry.job);
        retry = null;
    }
    return retry != null || job != null || requests.len() > 0;
}

clockChecks.push(CheckJobs);
