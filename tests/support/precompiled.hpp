// Compiled once for all test programs. Each file still includes what it uses.

#pragma once

#include <creator/project.hpp>
#include <creator/world.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <gmock/gmock.h>

#include <algorithm>
#include <chrono>
#include <filesystem>
#include <fstream>
#include <map>
#include <numbers>
#include <random>
#include <ranges>
#include <set>
#include <thread>
#include <unordered_set>
