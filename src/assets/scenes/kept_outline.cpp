#include "assets/scenes/kept_outline.hpp"

#include <algorithm>

namespace creator {

KeptOutline::State* KeptOutline::State::of(const Document& document)
{
    // A copy of the document has the pointer too.
    State* state = document.kept != nullptr ? &document.kept->state() : nullptr;
    return state != nullptr && state->edited == &document ? state : nullptr;
}

std::shared_ptr<assets::Outline> KeptOutline::State::outline_of(const Document& document, Diagnostics& diagnostics)
{
    if (outline) {
        return outline;
    }
    const std::size_t known = diagnostics.size();
    std::optional<assets::Outline> read = assets::Outline::of(document, diagnostics);
    auto shared = read ? std::make_shared<assets::Outline>(std::move(*read)) : nullptr;
    if (shared && shared->is_scene() && diagnostics.size() == known) {
        outline = shared;
    }
    return shared;
}

KeptOutline::KeptOutline() : state_(std::make_unique<State>()) {}

KeptOutline::~KeptOutline() = default;

void KeptOutline::forget()
{
    state_->outline.reset();
    state_->survey.reset();
    state_->changed.reset();
}

std::optional<std::vector<DataPath>> KeptOutline::edit(Document& document, std::vector<DataPath> records,
                                                       const std::function<void(Document&)>& change)
{
    state_->edited = &document;
    state_->changed = std::move(records);
    document.kept = this;
    try {
        change(document);
    } catch (...) {
        document.kept = nullptr;
        forget();
        throw;
    }
    document.kept = nullptr;
    if (!state_->changed) {
        forget();
        return std::nullopt;
    }
    std::vector<DataPath> changed = std::move(*state_->changed);
    for (DataPath& path : changed) {
        path.resize(2);
    }
    std::ranges::sort(changed);
    changed.erase(std::unique(changed.begin(), changed.end()), changed.end());

    std::vector<const DataNode*> nodes(changed.size());
    std::ranges::transform(changed, nodes.begin(), [&](const DataPath& path) { return document.root.at(path); });
    std::erase(nodes, nullptr);
    if (state_->outline) {
        state_->outline->read_keys_again(nodes);
    }
    for (std::size_t i = 0; state_->survey && i < nodes.size(); ++i) {
        state_->survey->note_later(*nodes[i]);
    }
    return changed;
}

} // namespace creator
