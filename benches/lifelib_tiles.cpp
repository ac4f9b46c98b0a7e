// Times lifelib's tile engine, which apgsearch uses and which Python cannot reach.
// peers.py compiles this against lifelib's headers, with TILES defined as the type of universe.

#include <chrono>
#include <iostream>
#include <string>
#include <vector>

#include "pattern2.h"
#include "upattern.h"

using Clock = std::chrono::steady_clock;

int main(int count, char **arguments) {
    if (count != 3) {
        std::cerr << "expected a pattern's file and a number of generations\n";
        return 2;
    }
    const std::string file = arguments[1];
    const long generations = std::stol(arguments[2]);

    apg::lifetree<uint32_t, 1> nodes(4000);
    apg::pattern start(&nodes, file);
    std::vector<apg::bitworld> planes;
    planes.push_back(start.flatlayer(0));
    TILES tiles;
    tiles.insertPattern(planes);

    const auto began = Clock::now();
    tiles.advance(0, 0, generations);
    const double seconds = std::chrono::duration<double>(Clock::now() - began).count();
    std::cout << tiles.totalPopulation() << ' ' << seconds << '\n';
}
