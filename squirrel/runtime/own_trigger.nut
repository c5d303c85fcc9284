//# do need("runtime/press")
// ---- Building from the mapper's own entity -------------------------------------------------------
// The output is added in the game, so that the entity stays as the mapper saved it.

isTouchTrigger <- false;

function ConnectOwnTrigger() {
    local entity = FindNamed(manifest.trigger);
    if (entity == null) {
        return Report("missing", { name = manifest.trigger, kind = "trigger" });
    }
    local classname = entity.GetClassname();
    local usual = (classname in manifest.usualOutputs) ? manifest.usualOutputs[classname] : "OnTrigger";
    local output = (settings.triggerOutput || usual) + " " + self.GetName() + ":RunScriptCode:own_trigger():0:-1";
    DoEntFire(entity.GetName(), "AddOutput", output, 0.0, self, self);
    isTouchTrigger = classname.find("trigger_") == 0;
}

function IsNoMazeStanding(unused) {
    return standing == null;
}
