// World matrices of 100,000 nodes with a fan-out of 4. Nodes are moved before the clock starts.

#include "harness/harness.hpp"
#include "scene/churn.hpp"

#ifdef CREATOR_HAS_ENTT
#include <entt/entity/registry.hpp>
#endif

#include <array>
#include <cmath>

namespace creator::bench {
namespace {

constexpr std::size_t node_count = 100'000;
constexpr std::size_t first_leaf = node_count / 4;

/// One SSE or NEON register.
using Column = float __attribute__((vector_size(16)));

struct Matrix {
    Column columns[4];
};

inline Matrix times_local(const Matrix& parent, const Transform& local)
{
    const auto [x, y, z, w] = std::array{local.rotation.x, local.rotation.y, local.rotation.z, local.rotation.w};
    const Vec3 s = local.scale;
    const Vec3 p = local.position;
    const float own[4][4] = {
        {(1 - (2 * (y * y + z * z))) * s.x, 2 * (x * y + w * z) * s.x, 2 * (x * z - w * y) * s.x, 0},
        {2 * (x * y - w * z) * s.y, (1 - (2 * (x * x + z * z))) * s.y, 2 * (y * z + w * x) * s.y, 0},
        {2 * (x * z + w * y) * s.z, 2 * (y * z - w * x) * s.z, (1 - (2 * (x * x + y * y))) * s.z, 0},
        {p.x, p.y, p.z, 1}};
    const Column* axes = parent.columns;
    Matrix result;
    for (int i = 0; i < 4; ++i) {
        result.columns[i] = (axes[0] * own[i][0]) + (axes[1] * own[i][1]) + (axes[2] * own[i][2]);
    }
    result.columns[3] += axes[3];
    return result;
}

constexpr Matrix identity{{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}, {0, 0, 0, 1}}};

/// The baseline: parents first in plain arrays, all recomputed.
struct PlainArrays {
    std::vector<std::uint32_t> parents;
    std::vector<Transform> locals;
    std::vector<Matrix> matrices = std::vector<Matrix>(node_count);

    void update()
    {
        matrices[0] = times_local(identity, locals[0]);
        for (std::size_t i = 1; i < node_count; ++i) {
            matrices[i] = times_local(matrices[parents[i]], locals[i]);
        }
    }
};

/// The same nodes in a world, where each round moves the chosen ones.
struct WorldSide {
    World world;
    std::vector<EntityRef> entities;

    WorldSide(const PlainArrays& plain, unsigned threads, bool churned) : world({.jobs = make_job_system(threads)})
    {
        const auto spawn = [&](std::size_t i) {
            const EntityRef entity = world.create({}, i == 0 ? EntityRef{} : entities[plain.parents[i]]);
            world.set_local_transform(entity, plain.locals[i]);
            return entity;
        };
        for (std::size_t i = 0; i < node_count; ++i) {
            entities.push_back(spawn(i));
        }
        if (churned) {
            churn(world, entities, first_leaf, spawn);
        }
        world.step(0);
    }

    Contender contender(const char* name, const std::vector<std::size_t>& moved, bool wall_time)
    {
        const auto move = [this, &moved] {
            for (const std::size_t i : moved) {
                world.set_local_position(entities[i], world.local_transform(entities[i]).position + Vec3(0.001F));
            }
        };
        return {name, [this] { world.step(1.0 / 60); }, move, wall_time};
    }

    double checksum()
    {
        double sum = 0;
        for (const EntityRef entity : entities) {
            const Mat4& matrix = world.world_matrices()[entity.index];
            sum += std::abs(matrix[3][0]) + std::abs(matrix[0][1]);
        }
        return sum;
    }
};

#ifdef CREATOR_HAS_ENTT
/// An owning group in creation order, as EnTT's users keep a hierarchy.
Contender entt_contender(const PlainArrays& plain)
{
    struct Parent {
        entt::entity entity;
    };
    const auto registry = std::make_shared<entt::registry>();
    const auto group = registry->group<Parent, Transform, Matrix>();
    std::vector<entt::entity> entities(node_count);
    registry->create(entities.begin(), entities.end());
    // A group is visited from its newest member to its oldest.
    for (std::size_t i = node_count; i-- > 0;) {
        registry->emplace<Parent>(entities[i], i == 0 ? entt::entity(entt::null) : entities[plain.parents[i]]);
        registry->emplace<Transform>(entities[i], plain.locals[i]);
        registry->emplace<Matrix>(entities[i]);
    }
    return {"entt", [registry, group] {
                group.each([&](const Parent& parent, const Transform& local, Matrix& matrix) {
                    matrix =
                        times_local(parent.entity == entt::null ? identity : group.get<Matrix>(parent.entity), local);
                });
            }};
}
#endif

Figures measure_transforms(std::size_t moved_count, bool churned)
{
    Random random(3);
    PlainArrays plain;
    std::vector<std::size_t> moved;
    for (std::size_t i = 0; i < node_count; ++i) {
        const Vec3 offset{random.unit(), random.unit(), random.unit()};
        plain.parents.push_back(i == 0 ? 0 : static_cast<std::uint32_t>((i - 1) / 4));
        plain.locals.push_back({offset, Quat(offset), Vec3(random.range(0.9F, 1.1F))});
        if (moved_count == node_count || i >= first_leaf) {
            moved.push_back(i);
        }
    }
    if (moved_count < node_count) {
        shuffle(moved, random);
        moved.resize(moved_count);
    }
    WorldSide one(plain, 1, churned);
    WorldSide two(plain, 2, churned);
    const auto move_plain = [&] {
        for (const std::size_t i : moved) {
            plain.locals[i].position += Vec3(0.001F);
        }
    };
    std::vector<Contender> contenders{one.contender("ours", moved, false),
                                      {"baseline", [&] { plain.update(); }, move_plain},
                                      two.contender("ours_two_threads", moved, true)};
#ifdef CREATOR_HAS_ENTT
    if (moved_count == node_count) {
        contenders.push_back(entt_contender(plain));
    }
#endif
    Figures figures = race(contenders, 200);

    double expected = 0;
    for (const Matrix& matrix : plain.matrices) {
        expected += std::abs(matrix.columns[3][0]) + std::abs(matrix.columns[0][1]);
    }
    require_same(one.checksum(), expected, 1e-6);
    require_same(two.checksum(), one.checksum());
    return figures;
}

const Workload transforms_all("transforms_all", 1.1, [] { return measure_transforms(node_count, false); });
const Workload transforms_few("transforms_few", 0.1, [] { return measure_transforms(1000, false); });
const Workload all_churned("transforms_all_churned", 1.1, [] { return measure_transforms(node_count, true); });
const Workload few_churned("transforms_few_churned", 0.1, [] { return measure_transforms(1000, true); });

} // namespace
} // namespace creator::bench
