// The I/O queue: sorted by time, first in first out on ties.

queue <- [];  // the next event is last
// A script that calls itself again at once is at work. One that waits this long between calls keeps a
// timer, which may never end, so Settle does not wait for it.
timerDelay <- 0.05;
runningDelay <- 0.0;  // of the event being delivered; the events that it fires at once inherit it

// `target` is an entity or a name. A name is looked up on delivery.
function Queue(target, input, parameter, delay, activator, caller) {
    local at = now + (delay > 0 ? delay : 0.0);
    local place = queue.len();
    while (place > 0 && queue[place - 1].at <= at) {
        place--;
    }
    Pool(parameter);
    queue.insert(place, { at = at, delay = delay > 0 ? delay : runningDelay, target = target, input = input, parameter = parameter, activator = activator, caller = caller });
    if (queue.len() > 5000) {
        Die("chain", "over 5000 events wait in the queue, the last for " + Describe(queue[place]));
    }
}

function Describe(event) {
    return (::type(event.target) == "string" ? event.target : event.target.name) + " " + event.input + " " + event.parameter;
}

// An output is [target, input, parameter, delay, times left].
function AddOutput(entity, event, output) {
    event = event.tolower();
    if (!(event in entity.outputs)) {
        entity.outputs[event] <- [];
    }
    entity.outputs[event].push(output);
    WatchIfTrigger(entity);
}

// Returns the longest delay.
function FireOutput(entity, event, activator) {
    local longest = 0.0;
    if (entity.name != "") {
        RecordChatter("output", [entity.name, event, activator == null ? null : activator.serial]);
    }
    event = event.tolower();
    foreach (output in ((event in entity.outputs) ? entity.outputs[event] : [])) {
        if (output[4] != 0) {
            output[4] -= output[4] > 0 ? 1 : 0;
            Queue(output[0], output[1], output[2], output[3], activator, entity);
            longest = output[3] > longest ? output[3] : longest;
        }
    }
    return longest;
}

function Targets(event) {
    local target = event.target;
    if (::type(target) != "string") {
        return [target];
    }
    local key = target.tolower();
    if (key == "!self" || key == "!caller" || key == "!activator") {
        local entity = key == "!activator" ? event.activator : event.caller;
        return entity == null ? [] : [entity];
    }
    local found = Named(target);
    return found.len() > 0 ? found : FindAll(byClass, "classKey", target);
}

// An event with no delay runs in this same frame, even one that another event has queued.
function ServiceQueue() {
    for (local count = 0; queue.len() > 0 && queue.top().at <= now; count++) {
        local event = queue.pop();
        if (count > 10000) {
            Die("chain", "one tick ran over 10000 events, the last for " + Describe(event));
        }
        runningDelay = event.delay;
        foreach (entity in Targets(event)) {
            if (!entity.isDying) {
                Deliver(entity, event);
            }
        }
    }
    runningDelay = 0.0;
}

function NoteScriptInput() {
    if (runningDelay < timerDelay) {
        lastActivity = now;
    }
}

// `activator` and `caller` exist only during an input, and only if the target had a scope.
function Deliver(entity, event) {
    local hasScope = entity.scope != null;
    if (hasScope) {
        root.activator <- LiveHandle(event.activator);
        root.caller <- LiveHandle(event.caller);
    }
    if (!hasScope || CallFunction(entity, "Input" + event.input, []) != false) {
        Accept(entity, event.input.tolower(), event.parameter, event.activator);
    }
    if (hasScope) {
        root.rawdelete("activator");
        root.rawdelete("caller");
    }
}

function LiveHandle(entity) {
    return entity == null || entity.isDying ? null : HandleOf(entity);
}
