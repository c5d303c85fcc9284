// ---- From the maze's units to the map's ----------------------------------------------------------

// An entity's place and the way it faces, to the nearest quarter turn.
function FrameOf(entity) {
    local origin = entity.GetOrigin();
    //# if forum
    // The forum's maze grows along -X and -Y, whatever the marker's yaw.
    return { x = origin.x, y = origin.y, z = origin.z, along = -1, down = -1, turn = 0, isSquare = true };
    //# else
    local yaw = entity.GetAngles().y;
    local turns = floor(yaw / 90.0 + 0.5).tointeger();
    local cosines = [1, 0, -1, 0];
    return {
        x = origin.x, y = origin.y, z = origin.z, isSquare = fabs(yaw - turns * 90.0) < 0.5,
        along = cosines[turns & 3], down = -cosines[turns & 3], turn = cosines[(turns + 3) & 3]
    };
    //# endif
}

// `x` runs along a row and `y` down a column. Turned by a quarter, the two trade places.
function ToWorld(frame, x, y, height = 0) {
    if (frame.turn) {
        return ::Vector(frame.x + y * frame.turn, frame.y + x * frame.turn, frame.z + height);
    }
    return ::Vector(frame.x + x * frame.along, frame.y + y * frame.down, frame.z + height);
}
