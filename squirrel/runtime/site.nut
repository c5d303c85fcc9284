//# do need("runtime/prepare", "runtime/zones")
// ---- Finding the maze in the map, once in each round ---------------------------------------------

site <- null;  // { frame, zone }: where the marker puts the maze, and the space that it fills

function IsSiteKnown() {
    return site != null && maker.IsValid();
}

// Sets `site` and `maker`. The first build after a map has loaded prepares the maze too.
function FindSite() {
    site = null;
    //# if not forum
    if (kept.prepared == null && FindNamed(manifest.layout) == null) {
        yield Fail("mismatch");
    }
    //# endif
    local marker = FindNamed(manifest.marker);
    if (marker == null) {
        yield Fail("missing", { name = manifest.marker, kind = "info_target" });
    }
    local frame = FrameOf(marker);
    if (!frame.isSquare) {
        yield Fail("bad_yaw", { name = manifest.marker, yaw = marker.GetAngles().y });
    }
    if (maker == null || !maker.IsValid()) {
        //# if own_templates
        ClearTemplateFlags();
        yield NextTick();  // for those inputs to arrive
        //# endif
        maker = FindMaker();
    }
    if (maker == null) {
        yield Fail("missing", { name = OurName("maker"), kind = "env_entity_maker" });
    }
    if (kept.prepared == null) {
        yield Call(Prepare(frame));
    }
    local grid = kept.prepared;
    local nearCorner = ToWorld(frame, grid.columnEdges[0], grid.rowEdges[0]);
    local farCorner = ToWorld(frame, grid.columnEdges.top(), grid.rowEdges.top());
    site = { frame = frame, zone = ZoneOf(nearCorner, farCorner) };
}
