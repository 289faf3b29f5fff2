#include "physics/contacts.hpp"

#include <algorithm>
#include <bit>
#include <numeric>
#include <tuple>

namespace creator::physics {
namespace {

using Pair = Contacts::Pair;

std::uint64_t key_of(EntityRef a, EntityRef b)
{
    return (std::uint64_t{std::min(a.index, b.index)} << 32) | std::max(a.index, b.index);
}

std::uint64_t key_of(const Pair& pair)
{
    return key_of(pair.sides[0].collider, pair.sides[1].collider);
}

Contacts::Side side_of(const Node& node)
{
    return {node.entity, node.owner, node.life};
}

Collision collision_for(const Pair& pair, std::uint32_t side)
{
    const Contacts::Side& other = pair.sides[1 - side];
    return {.other = other.owner,
            .point = pair.point,
            .normal = side == 0 ? pair.normal : -pair.normal,
            .impulse = pair.impulse,
            .other_collider = other.collider,
            .own_collider = pair.sides[side].collider};
}

/// Threads list a pair's touches in any order. The highest in this one speaks for it.
auto rank_of(const Touch& touch)
{
    return std::tuple(touch.impulse, touch.point.x, touch.point.y, touch.point.z, touch.normal.x, touch.normal.y,
                      touch.normal.z, touch.first.index);
}

} // namespace

// A radix sort, over the bits that indices use, in digits as wide as the count repays.
void Contacts::sort_by_pair(std::span<const Touch> touches)
{
    order_.resize(touches.size());
    spare_order_.resize(touches.size());
    std::uint32_t used = 1;
    for (std::uint32_t i = 0; i < touches.size(); ++i) {
        order_[i] = {key_of(touches[i].first, touches[i].second), i};
        used |= static_cast<std::uint32_t>(order_[i].key);
    }
    const auto bits = static_cast<unsigned>(std::bit_width(used));
    const unsigned widest = std::clamp(static_cast<unsigned>(std::bit_width(touches.size())) + 1, 4U, 12U);
    const unsigned digits = (bits + widest - 1) / widest;
    const unsigned width = (bits + digits - 1) / digits;
    const std::uint64_t mask = (std::uint64_t{1} << width) - 1;
    for (unsigned digit = 0; digit < 2 * digits && touches.size() > 1; ++digit) {
        const unsigned shift = (digit / digits * 32) + (digit % digits * width);
        places_.assign(mask + 1, 0);
        for (const Keyed& each : order_) {
            ++places_[(each.key >> shift) & mask];
        }
        std::exclusive_scan(places_.begin(), places_.end(), places_.begin(), std::uint32_t{0});
        for (const Keyed& each : order_) {
            spare_order_[places_[(each.key >> shift) & mask]++] = each;
        }
        std::swap(order_, spare_order_);
    }
}

// A step of the solver leaves nothing else in the caches, so they are looked up in the order in which they lie.
void Contacts::find_parties(const Nodes& nodes, const Solver& solver, std::uint64_t step,
                            std::span<const Touch> touches)
{
    constexpr std::size_t word_bits = 64;
    parties_.resize(nodes.end());
    involved_.assign((nodes.end() / word_bits) + 1, 0);
    const auto involve = [this](EntityRef collider) {
        if (collider.index < parties_.size()) {
            involved_[collider.index / word_bits] |= std::uint64_t{1} << (collider.index % word_bits);
        }
    };
    for (const Touch& touch : touches) {
        involve(touch.first);
        involve(touch.second);
    }
    for (const Pair& pair : before_.pairs) {
        involve(pair.sides[0].collider);
        involve(pair.sides[1].collider);
    }
    receivers_.clear();
    for (std::size_t word = 0; word < involved_.size(); ++word) {
        for (std::uint64_t bits = involved_[word]; bits != 0; bits &= bits - 1) {
            const std::size_t index = (word * word_bits) + std::countr_zero(bits);
            nodes.prefetch(index + 8);
            Party& found = parties_[index];
            const Node* node = nodes.at(index);
            if (node == nullptr) {
                found = {};
                continue;
            }
            const Node* host = nodes.host_of(node->entity);
            found.side = side_of(*node);
            found.is_marked = world_->is_marked(node->entity);
            found.rests = host != nullptr && host->built_for_step != step && !solver.was_awake(host->body);
            found.receivers.first = static_cast<std::uint32_t>(receivers_.size());
            add_receivers(node->entity);
            if (node->owner != node->entity) {
                add_receivers(node->owner);
            }
            found.receivers.count = static_cast<std::uint32_t>(receivers_.size()) - found.receivers.first;
        }
    }
}

inline const Contacts::Party& Contacts::party(EntityRef collider) const
{
    static constexpr Party nobody;
    const bool is_there = collider.index < parties_.size() && parties_[collider.index].side.collider == collider;
    return is_there ? parties_[collider.index] : nobody;
}

void Contacts::add_receivers(EntityRef entity)
{
    for (ComponentRef script = next_receiver(*world_, entity); script;
         script = next_receiver(*world_, entity, script)) {
        Receiver& receiver = receivers_.emplace_back();
        receiver.script = script;
        receiver.contact_hooks = world_->type_of(script)->info().contact_hooks;
    }
}

void Contacts::update(World& world, const Nodes& nodes, const Solver& solver, std::uint64_t step,
                      std::span<const Touch> touches)
{
    world_ = &world;
    std::swap(now_, before_);
    find_parties(nodes, solver, step, touches);
    sort_by_pair(touches);
    now_.pairs.clear();
    now_.hearers.clear();

    auto old = before_.pairs.cbegin();
    const auto pass_older_than = [&](std::uint64_t key) {
        for (; old != before_.pairs.cend() && key_of(*old) < key; ++old) {
            const Party& first = party(old->sides[0].collider);
            const Party& second = party(old->sides[1].collider);
            if (first.rests && second.rests && !first.is_marked && !second.is_marked && first.side == old->sides[0] &&
                second.side == old->sides[1]) {
                now_.pairs.emplace_back(*old).impulse = 0;
                go_on({first.receivers, second.receivers}, &*old);
            } else {
                end(*old, before_.hearers);
            }
        }
    };
    for (auto next = order_.cbegin(); next != order_.cend();) {
        const std::uint64_t key = next->key;
        detail::prefetch(&touches[next[std::min<std::ptrdiff_t>(12, order_.cend() - next - 1)].touch], sizeof(Touch));
        const Touch* hardest = &touches[next->touch];
        bool meets = !hardest->is_near_miss;
        for (++next; next != order_.cend() && next->key == key; ++next) {
            const Touch& touch = touches[next->touch];
            hardest = rank_of(touch) > rank_of(*hardest) ? &touch : hardest;
            meets |= !touch.is_near_miss;
        }
        pass_older_than(key);
        const bool was_known = old != before_.pairs.cend() && key_of(*old) == key;
        if (!was_known && !meets) {
            continue;
        }
        const bool is_swapped = hardest->first.index > hardest->second.index;
        const Party& first = party(is_swapped ? hardest->second : hardest->first);
        const Party& second = party(is_swapped ? hardest->first : hardest->second);
        if (!first.side.collider || !second.side.collider || first.side.owner == second.side.owner) {
            continue;
        }
        const Pair* before = was_known ? &*old++ : nullptr;
        const bool is_doomed = first.is_marked || second.is_marked;
        const std::uint32_t is_trigger = hardest->is_trigger ? 1 : 0;
        if (before != nullptr && (is_doomed || before->sides[0] != first.side || before->sides[1] != second.side ||
                                  before->is_trigger != is_trigger)) {
            end(*std::exchange(before, nullptr), before_.hearers);
        }
        if (!is_doomed && (before != nullptr || meets)) {
            Pair& pair = now_.pairs.emplace_back();
            pair.sides[0] = first.side;
            pair.sides[1] = second.side;
            pair.point = hardest->point;
            pair.normal = is_swapped ? -hardest->normal : hardest->normal;
            pair.impulse = hardest->impulse;
            pair.is_trigger = is_trigger;
            go_on({first.receivers, second.receivers}, before);
        }
    }
    pass_older_than(~std::uint64_t{0});
    deliver();
}

void Contacts::go_on(const std::array<Range, 2>& receivers, const Pair* before)
{
    Pair& pair = now_.pairs.back();
    std::vector<Hearer>& hearers = now_.hearers;
    const auto index = static_cast<std::uint32_t>(now_.pairs.size() - 1);
    const auto tell = [&](Phase phase) {
        notices_.push_back({index, static_cast<std::uint32_t>(hearers.size() - 1), phase});
    };
    const std::span<Hearer> known =
        before != nullptr ? std::span(before_.hearers).subspan(before->first, before->count) : std::span<Hearer>();
    pair.first = static_cast<std::uint32_t>(hearers.size());
    for (std::uint32_t side = 0; side < 2; ++side) {
        const Range own = receivers[side];
        for (const Receiver& receiver : std::span(receivers_).subspan(own.first, own.count)) {
            hearers.push_back({receiver.script, side});
            const auto heard = std::ranges::find(known, receiver.script, &Hearer::component);
            if (heard == known.end()) {
                tell(Phase::Enter);
            } else {
                heard->component = {};
            }
            if (pair.is_trigger != 0 ? receiver.has(Contact::Kind::TriggerStay)
                                     : receiver.has(Contact::Kind::CollisionStay) && heard != known.end()) {
                tell(Phase::Stay);
            }
        }
    }
    // Those that cannot listen now still wait for their exit.
    for (const Hearer& hearer : known) {
        if (hearer.component && world_->is_alive(hearer.component)) {
            hearers.push_back(hearer);
        }
    }
    pair.count = static_cast<std::uint32_t>(hearers.size()) - pair.first;
}

void Contacts::end(const Pair& before, const std::vector<Hearer>& hearers)
{
    for (const Hearer& hearer : std::span(hearers).subspan(before.first, before.count)) {
        exits_.push_back({hearer.component, collision_for(before, hearer.side), before.is_trigger});
        exits_.back().collision.impulse = 0;
    }
}

bool Contacts::is_marked(const Pair& pair) const
{
    return world_->is_marked(pair.sides[0].collider) || world_->is_marked(pair.sides[1].collider);
}

void Contacts::end_marked(World& world)
{
    world_ = &world;
    const auto ended = std::erase_if(now_.pairs, [this](const Pair& pair) {
        const bool ends = is_marked(pair);
        if (ends) {
            end(pair, now_.hearers);
        }
        return ends;
    });
    if (ended != 0) {
        deliver();
    }
}

void Contacts::deliver()
{
    run_calls(*world_, *this);
    exits_.resize(kept_exits_);
    notices_.clear();
    next_exit_ = kept_exits_ = next_notice_ = 0;
}

bool Contacts::next(ScriptCall& call)
{
    while (next_exit_ < exits_.size()) {
        const OwedExit exit = exits_[next_exit_++];
        if (can_receive(*world_, exit.component)) {
            if (send(exit.component, exit.collision, exit.is_trigger != 0, Phase::Exit, call)) {
                return true;
            }
        } else if (world_->is_alive(exit.component)) {
            exits_[kept_exits_++] = exit;
        }
    }
    while (next_notice_ < notices_.size()) {
        const Notice notice = notices_[next_notice_++];
        const Pair& pair = now_.pairs[notice.pair];
        Hearer& hearer = now_.hearers[notice.hearer];
        // An earlier hook may have disabled it, or enabled one that is still owed an exit.
        const bool listens = can_receive(*world_, hearer.component);
        if (notice.phase == Phase::Enter &&
            (!listens ||
             std::ranges::count(std::span(exits_).first(kept_exits_), hearer.component, &OwedExit::component) != 0)) {
            hearer.component = {};
        } else if (listens &&
                   send(hearer.component, collision_for(pair, hearer.side), pair.is_trigger != 0, notice.phase, call)) {
            return true;
        }
    }
    return false;
}

bool Contacts::send(ComponentRef receiver, const Collision& collision, bool is_trigger, Phase phase, ScriptCall& call)
{
    const Contact::Kind enter = is_trigger ? Contact::Kind::TriggerEnter : Contact::Kind::CollisionEnter;
    sent_ = {collision, static_cast<Contact::Kind>(static_cast<int>(enter) + static_cast<int>(phase))};
    return send_event(*world_, receiver, Event::of(sent_), call);
}

void Contacts::visit_state(StateVisitor& visitor)
{
    visitor.list("contacts", now_.pairs);
    visitor.list("hearers", now_.hearers);
    visitor.list("owed exits", exits_);
    if (!visitor.restores()) {
        return;
    }
    std::uint64_t end = 0;
    const auto follows = [&](const Pair& pair) {
        return pair.first >= std::exchange(end, std::uint64_t{pair.first} + pair.count);
    };
    const auto is_no_later = [](const Pair& a, const Pair& b) { return key_of(b) <= key_of(a); };
    visitor.require(std::ranges::all_of(now_.pairs, follows) && end <= now_.hearers.size() &&
                        std::ranges::adjacent_find(now_.pairs, is_no_later) == now_.pairs.end() &&
                        std::ranges::all_of(now_.hearers, [](const Hearer& hearer) { return hearer.side < 2; }),
                    "contacts");
}

void Contacts::clear()
{
    now_ = {};
    exits_.clear();
}

} // namespace creator::physics
