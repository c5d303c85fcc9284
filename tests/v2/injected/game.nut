function on_built() {
    printl("route " + route_tiles().len());
}
