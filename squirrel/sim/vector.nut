// The engine's Vector. It has no unary minus and no division.

class Vector {
    x = 0.0;
    y = 0.0;
    z = 0.0;

    constructor(a = 0.0, b = 0.0, c = 0.0) {
        x = a.tofloat();
        y = b.tofloat();
        z = c.tofloat();
    }

    function _add(other) {
        return ::__engine.Vector(x + other.x, y + other.y, z + other.z);
    }

    function _sub(other) {
        return ::__engine.Vector(x - other.x, y - other.y, z - other.z);
    }

    function _mul(factor) {
        return ::__engine.Vector(x * factor, y * factor, z * factor);
    }

    function _typeof() {
        return "Vector";
    }

    function _tostring() {
        return ::format("(vector : (%f, %f, %f))", x, y, z);
    }

    function ToKVString() {
        return ::format("%f %f %f", x, y, z);
    }

    function Dot(other) {
        return x * other.x + y * other.y + z * other.z;
    }

    function Cross(other) {
        return ::__engine.Vector(y * other.z - z * other.y, z * other.x - x * other.z, x * other.y - y * other.x);
    }

    function LengthSqr() {
        return Dot(this);
    }

    function Length() {
        return ::sqrt(Dot(this));
    }

    function Length2DSqr() {
        return x * x + y * y;
    }

    function Length2D() {
        return ::sqrt(x * x + y * y);
    }

    function Norm() {
        local length = Length();
        if (length > 0) {
            x /= length;
            y /= length;
            z /= length;
        }
        return length;
    }
}

// The engine never changes a vector in place, so entities can share this one.
zero <- Vector();

// Natives take and return copies, and refuse what is no Vector.
function Copy(vector) {
    if (::type(vector) != "instance" || !(vector instanceof Vector)) {
        throw "Vector argument expected";
    }
    return clone vector;
}

function ToVector(numbers) {
    return Vector(numbers[0], numbers[1], numbers[2]);
}

function ReadNumber(text) {
    try {
        return text.tofloat();
    } catch (error) {
        return 0.0;
    }
}

function ReadVector(text) {
    local words = [];
    foreach (word in ::split(text + " 0 0 0", " ")) {
        if (word != "") {
            words.push(ReadNumber(word));
        }
    }
    return ToVector(words);
}

function Turned(vector, yaw) {
    if (yaw == 0) {
        return vector;
    }
    local cosine = ::cos(yaw * ::PI / 180);
    local sine = ::sin(yaw * ::PI / 180);
    if (yaw % 90 == 0) {
        cosine = ::floor(cosine + 0.5);
        sine = ::floor(sine + 0.5);
    }
    return Vector(vector.x * cosine - vector.y * sine, vector.x * sine + vector.y * cosine, vector.z);
}

// Boxes are [least x, y, z, greatest x, y, z].
function Overlap(a, b) {
    return a[0] < b[3] - 0.01 && b[0] < a[3] - 0.01 && a[1] < b[4] - 0.01 && b[1] < a[4] - 0.01 && a[2] < b[5] - 0.01 && b[2] < a[5] - 0.01;
}

// An entity's brushes where they now stand. The engine turns them by the entity's angles.
function WorldBoxes(entity) {
    local boxes = [];
    local at = entity.origin;
    local yaw = entity.angles.y;
    foreach (box in entity.boxes) {
        local a = Turned(Vector(box[0], box[1], box[2]), yaw) + at;
        local b = Turned(Vector(box[3], box[4], box[5]), yaw) + at;
        boxes.push([a.x < b.x ? a.x : b.x, a.y < b.y ? a.y : b.y, a.z, a.x < b.x ? b.x : a.x, a.y < b.y ? b.y : a.y, b.z]);
    }
    return boxes;
}
