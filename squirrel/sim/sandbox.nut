// Takes from the VM all that the game lacks. A checked script can reach this table, so nothing in it
// may lead back to a file: of the two pipes it keeps one bound function each.

// Squirrel checks that a stream's method is called on an instance, even after bindenv, so this is a class.
class Pipes {
    read = null;
    flush = null;
}

pipes <- Pipes();
pipes.read = ::stdin.readn.bindenv(::stdin);
pipes.flush = ::stdout.flush.bindenv(::stdout);
write <- ::print;
compile <- ::compilestring;
stackInfo <- ::getstackinfos;
clock <- ::clock;
setHook <- ::setdebughook;
root <- ::getroottable();
isSquirrel2 <- ::_version_.find("Squirrel 2") != null;
Delegate <- compile(isSquirrel2 ? "return delegate ::getroottable() : {}" : "return {}.setdelegate(::getroottable())");

// bindenv holds its stream only weakly, so something else must keep the streams alive. An array that
// holds itself does so, where no script can reach it: Squirrel frees such cycles only on request.
function HidePipes() {
    local keeper = [::stdin, ::stdout];
    keeper.push(keeper);
}

// Squirrel 3 can crash if its stack has to grow while the debug hook runs. It never shrinks.
function GrowStack(depth) {
    local a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p;
    return depth == 0 ? 0 : 1 + GrowStack(depth - 1);
}

function CloseSandbox(errorHandler) {
    HidePipes();
    GrowStack(isSquirrel2 ? 0 : 20000);
    ::seterrorhandler(errorHandler);
    if (!isSquirrel2) {
        ::enabledebuginfo(true);
    }
    foreach (name, value in clone root) {
        if (!(name in api.squirrel) && name != "__engine") {
            delete root[name];
        }
    }
    foreach (name in ["collectgarbage", "enabledebuginfo", "setdebughook", "seterrorhandler", "setroottable", "resurrectunreachable", "printf"]) {
        if (name in api.squirrel) {
            root[name] <- function(...) {
                return 0;
            }
        }
    }
}
