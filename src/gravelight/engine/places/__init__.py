"""Works out the map, on demand, from the nodes that have been visited."""
