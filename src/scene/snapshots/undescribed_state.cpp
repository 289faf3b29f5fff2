// C++ cannot list a type's members. But where the bytes that nothing accounts for differ from those of a new object,
// a restore would lose something.

#include <creator/behaviour.hpp>
#include <creator/state.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <map>

namespace creator::detail {

/// Looks through the objects of one component type, and the described structs in them.
class UndescribedState {
public:
    /// `base` is the engine's own part of the sample.
    UndescribedState(const NativeFields& type, const void* sample, std::span<const std::byte> base) : type_(&type)
    {
        // A component's storage is cleared, so its padding differs only if a whole struct was assigned to it.
        const bool is_counted = type.footprint.members == type.accessors_.size() + type.not_saved_.size();
        unknown_[&type] = unknown_bytes(type, sample, base, is_counted && type.footprint.members != 0);
    }

    [[nodiscard]] bool has_own_bytes() const { return !unknown_.at(type_).empty(); }
    [[nodiscard]] bool holds_structs() const
    {
        return std::ranges::any_of(type_->accessors_, [](const auto& each) { return each.visit_structs != nullptr; });
    }

    /// Where an object has such state, as in "in 'waves', at byte 4, after 'count'". Empty if it has none.
    std::string find(const void* object, const void* untouched) { return find(*type_, object, untouched, ""); }

private:
    static const std::byte* start_of(const void* object) { return static_cast<const std::byte*>(object); }

    static std::vector<std::size_t> unknown_bytes(const NativeFields& type, const void* sample,
                                                  std::span<const std::byte> base, bool skips_padding)
    {
        std::vector<bool> is_known(type.footprint.size);
        const auto know = [&](std::span<const std::byte> member) {
            if (!member.empty() && !is_known.empty()) {
                std::fill_n(is_known.begin() + (member.data() - start_of(sample)), member.size(), true);
            }
        };
        know(base);
        std::ranges::for_each(type.accessors_, [&](const auto& field) { know(field.place(sample)); });
        std::ranges::for_each(type.not_saved_, [&](const MemberPlace& place) { know(place(sample)); });
        const std::size_t most_padding = skips_padding ? type.footprint.alignment - 1 : 0;
        std::vector<std::size_t> unknown;
        for (std::size_t start = 0, end = 0; start < is_known.size(); start = end + 1) {
            for (end = start; end < is_known.size() && !is_known[end];) {
                ++end;
            }
            for (std::size_t offset = start; offset < end && end - start > most_padding; ++offset) {
                unknown.push_back(offset);
            }
        }
        return unknown;
    }

    static std::string place_of(const NativeFields& type, const void* object, std::size_t offset)
    {
        std::string before;
        const std::byte* nearest = nullptr;
        for (std::size_t field = 0; field < type.accessors_.size(); ++field) {
            const std::byte* start = type.accessors_[field].place(object).data();
            if (start < start_of(object) + offset && (nearest == nullptr || start > nearest)) {
                nearest = start;
                before = fmt::format(", after '{}'", type.fields_[field].name);
            }
        }
        return fmt::format("at byte {}{}", offset, before);
    }

    std::string find(const NativeFields& type, const void* object, const void* untouched, const std::string& path)
    {
        const auto [known, is_new] = unknown_.try_emplace(&type);
        if (is_new) {
            // A struct's padding holds anything, so a small gap counts only if some member is known to be missing.
            const bool lacks_members = type.footprint.members > type.accessors_.size() + type.not_saved_.size();
            known->second = unknown_bytes(type, object, {}, !lacks_members);
        }
        for (const std::size_t offset : known->second) {
            if (untouched == nullptr || start_of(object)[offset] != start_of(untouched)[offset]) {
                return (path.empty() ? "" : fmt::format("in '{}', ", path)) + place_of(type, object, offset);
            }
        }
        std::string found;
        for (std::size_t field = 0; field < type.accessors_.size() && found.empty(); ++field) {
            const NativeFields::Accessor& accessor = type.accessors_[field];
            if (accessor.visit_structs == nullptr) {
                continue;
            }
            const std::string inner = fmt::format("{}{}{}", path, path.empty() ? "" : ".", type.fields_[field].name);
            accessor.visit_structs(accessor.place(object).data(), [&](const NativeFields& part, const void* held) {
                if (const auto make = part.footprint.untouched; found.empty()) {
                    found = find(part, held, make != nullptr ? make() : nullptr, inner);
                }
            });
        }
        return found;
    }

    const NativeFields* type_;
    /// The offsets that nothing accounts for.
    std::map<const NativeFields*, std::vector<std::size_t>> unknown_;
};

void NativeTypeBase::visit_shared_state(std::span<const std::uint32_t> instances, StateVisitor& visitor)
{
    if (visitor.restores() || visit_object_ != nullptr || instances.empty()) {
        return;
    }
    const Entry& sample = entries_[entry_of_instance_[instances.front()]];
    UndescribedState search(*this, sample.object,
                            std::as_bytes(std::span(sample.behaviour, sample.behaviour != nullptr ? 1 : 0)));
    std::vector<std::byte> untouched;
    if (search.has_own_bytes()) {
        Entry fresh{.instance = unused_instance()};
        construct(fresh);
        const auto* bytes = static_cast<const std::byte*>(fresh.object);
        untouched.assign(bytes, bytes + footprint.size);
        destruct(fresh);
    } else if (!search.holds_structs()) {
        return;
    }
    for (const std::uint32_t instance : instances) {
        const Entry& entry = entries_[entry_of_instance_[instance]];
        if (const std::string place = search.find(entry.object, untouched.data()); !place.empty()) {
            return visitor.fail(fmt::format("on '{}' it has state in a member that is not described, {}",
                                            world().name(entry.entity), place),
                                "describe it with field, mark it with not_saved, or give the type a visit_state");
        }
    }
}

} // namespace creator::detail
