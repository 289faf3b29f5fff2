#pragma once

// Jolt's own saved state. It trusts what it reads, so these walk the same bytes first, as Jolt 5.5 lays them out.

#include "physics/jolt/jolt.hpp"
#include "physics/tape.hpp"

#include <Jolt/Physics/Body/BodyID.h>
#include <Jolt/Physics/StateRecorder.h>

namespace creator::physics::jolt {

class Recorder final : public JPH::StateRecorder {
public:
    explicit Recorder(Tape& tape) : tape_(&tape) {}

    void WriteBytes(const void* memory, std::size_t size) override { tape_->bytes(const_cast<void*>(memory), size); }
    void ReadBytes(void* memory, std::size_t size) override { tape_->bytes(memory, size); }
    [[nodiscard]] bool IsEOF() const override { return false; }
    [[nodiscard]] bool IsFailed() const override { return !tape_->is_sound(); }

private:
    Tape* tape_;
};

/// Bodies are saved one by one, as Jolt would leave out those that are not yet in its trees.
inline constexpr JPH::EStateRecorderState system_parts =
    JPH::EStateRecorderState::Global | JPH::EStateRecorderState::Contacts | JPH::EStateRecorderState::Constraints;

// Each reads past one object's state, and gives its bytes.

std::span<const std::byte> check_body(Tape& tape, bool is_static);
std::span<const std::byte> check_character(Tape& tape, std::size_t body_ids);
/// `radii` tells, by full id, how far from its centre a body's contacts can be.
std::span<const std::byte> check_system(Tape& tape, const std::function<float(JPH::BodyID)>& radii,
                                        const std::vector<bool>& are_hinges);

template <class T>
auto restore_from(std::span<const std::byte> checked, T& object)
{
    Tape tape(checked);
    Recorder recorder(tape);
    return object.RestoreState(recorder);
}

} // namespace creator::physics::jolt
