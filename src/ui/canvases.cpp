#include "ui/canvases.hpp"

#include "ui/layout.hpp"
#include "ui/painter.hpp"

#include <creator/hierarchy_moves.hpp>
#include <creator/input.hpp>
#include <creator/script_bridge.hpp>

#include <algorithm>
#include <ranges>
#include <utility>

namespace creator {

void UIComponentBase::note_edit() const
{
    if (canvases_ != nullptr) {
        canvases_->note_edit(entity_);
    }
}

namespace ui {
namespace {

template <class T>
T* enabled_on(const World& world, EntityRef entity)
{
    T* component = world.get<T>(entity);
    return component != nullptr && world.is_enabled(component->component()) ? component : nullptr;
}

/// Whether one of the entity's components of the UI passes a test.
template <class Test>
bool has_part(const World& world, EntityRef entity, Test test)
{
    const auto passes = [&](const UIComponentBase* part) { return part != nullptr && test(part->component()); };
    return passes(world.get<RectTransform>(entity)) || passes(world.get<UICanvas>(entity)) ||
           passes(world.get<UIImage>(entity)) || passes(world.get<UIText>(entity)) ||
           passes(world.get<UIButton>(entity)) || passes(world.get<UISlider>(entity)) ||
           passes(world.get<UIToggle>(entity)) || passes(world.get<UITextField>(entity)) ||
           passes(world.get<UILayout>(entity));
}

bool takes_click_at(const Piece& piece, Vec2 point)
{
    const Element& element = *piece.element;
    if (piece.kind == Piece::Kind::Text || !element.rect().contains(point)) {
        return false;
    }
    return piece.kind == Piece::Kind::Control ||
           (element.image->fields().takes_clicks && element.image->fields().color.a > 0);
}

Element* element_under(const Tree& tree, Vec2 pixel)
{
    const Vec2 point = tree.to_units(pixel);
    for (const Piece& piece : std::views::reverse(tree.pieces)) {
        if (takes_click_at(piece, point)) {
            Element* owner = piece.element;
            while (owner != nullptr && owner->control == nullptr) {
                owner = owner->parent;
            }
            return owner != nullptr ? owner : piece.element;
        }
    }
    return tree.is_shown() && tree.settings().is_modal ? tree.elements.front() : nullptr;
}

} // namespace

std::span<const UILink> links_of(const Element& element)
{
    const UIGraphicFields* image = element.image != nullptr ? &element.image->fields() : nullptr;
    const UIGraphicFields* text = element.text != nullptr ? &element.text->fields() : nullptr;
    for (const UIGraphicFields* graphic : {static_cast<const UIGraphicFields*>(element.control), image, text}) {
        if (graphic != nullptr && !graphic->links.empty()) {
            return graphic->links;
        }
    }
    return {};
}

void Canvases::note_membership(EntityRef entity)
{
    note_activity(entity);
    note_edit(entity);
    if (unplaced_.empty() || unplaced_.back() != entity) {
        unplaced_.push_back(entity);
    }
}

void Canvases::note_activity(EntityRef entity)
{
    if (const Element* element = find(entity)) {
        element->tree->needs_gathering = true;
    }
}

void Canvases::note_edit(EntityRef entity)
{
    if (Element* element = find(entity)) {
        element->is_edited = true;
        element->tree->needs_layout = true;
    }
}

void Canvases::start_afresh()
{
    for (const std::unique_ptr<Element>& element : elements_) {
        if (element && element->tree != nullptr) {
            unplaced_.push_back(element->entity);
        }
    }
    elements_.clear();
    trees_.clear();
    last_hit_.reset();
}

Element* Canvases::find(EntityRef entity) const
{
    Element* element = entity.index < elements_.size() ? elements_[entity.index].get() : nullptr;
    return element != nullptr && element->entity == entity && element->tree != nullptr ? element : nullptr;
}

void Canvases::refresh()
{
    if (trees_.empty() && unplaced_.empty()) {
        return;
    }
    const std::uint64_t moves = hierarchy_moves(*world_);
    // A dormant world calls no hooks.
    const bool doubts_all = std::exchange(moves_, moves) != moves || world_->is_dormant();
    for (const std::unique_ptr<Tree>& tree : trees_) {
        tree->needs_gathering = tree->needs_gathering || doubts_all || tree->has_sleepers;
    }
    regroup();

    const Vec2 screen = Input::of(*world_).screen_size();
    const bool is_resized = std::exchange(screen_, screen) != screen;
    bool has_changed = false;
    for (const std::unique_ptr<Tree>& tree : trees_) {
        if (std::exchange(tree->needs_layout, false) || is_resized) {
            for (Element* element : tree->elements) {
                find_assets(*element);
            }
            lay_out(*tree, screen, assets, lines_);
            tree->needs_painting = has_changed = true;
            ++layouts;
        }
    }
    if (has_changed) {
        last_hit_.reset();
        std::ranges::sort(trees_, {}, [](const auto& tree) { return tree->rank(); });
    }
}

void Canvases::regroup()
{
    for (bool is_settled = false; !is_settled;) {
        for (const EntityRef entity : unplaced_) {
            if (!is_element(entity)) {
                continue;
            }
            const EntityRef root = root_of(entity);
            Element& first = element_of(root);
            if (first.tree == nullptr || first.tree->root != root) {
                note_activity(root);
                first.tree = trees_.emplace_back(std::make_unique<Tree>()).get();
                first.tree->root = root;
                first.tree->elements = {&first};
            }
            first.tree->needs_gathering = true;
        }
        unplaced_.clear();
        is_settled = true;
        for (const std::unique_ptr<Tree>& tree : trees_) {
            if (std::exchange(tree->needs_gathering, false)) {
                gather(*tree);
                is_settled = false;
            }
        }
        if (!is_settled && std::erase_if(trees_, [](const auto& tree) { return tree->elements.empty(); }) != 0) {
            last_hit_.reset();
        }
    }
}

bool Canvases::is_element(EntityRef entity) const
{
    return has_part(*world_, entity, [](ComponentRef) { return true; });
}

EntityRef Canvases::root_of(EntityRef entity) const
{
    EntityRef root;
    for (; entity && world_->get<UICanvas>(root) == nullptr; entity = world_->parent(entity)) {
        root = is_element(entity) ? entity : root;
    }
    return root;
}

Element& Canvases::element_of(EntityRef entity)
{
    elements_.resize(std::max<std::size_t>(elements_.size(), entity.index + std::size_t{1}));
    std::unique_ptr<Element>& element = elements_[entity.index];
    if (!element) {
        element = std::make_unique<Element>();
    }
    if (element->entity != entity) {
        *element = {};
        element->entity = entity;
    }
    return *element;
}

void Canvases::gather(Tree& tree)
{
    walked_.clear();
    if (is_element(tree.root) && root_of(tree.root) == tree.root && element_of(tree.root).tree == &tree) {
        walk(tree.root);
    }
    tree.has_sleepers = std::ranges::any_of(walked_, [&](const Makeup& makeup) {
        return has_part(*world_, makeup.element->entity,
                        [&](ComponentRef part) { return !world_->has_been_enabled(part) && world_->is_active(part); });
    });
    const UICanvas* canvas = world_->get<UICanvas>(tree.root);
    const bool is_enabled = canvas == nullptr || world_->is_enabled(canvas->component());
    const auto is_as_it_was = [&](const Makeup& now, const Element* was) { return now == *was && was->tree == &tree; };
    if (canvas == tree.canvas && is_enabled == tree.is_enabled &&
        std::ranges::equal(walked_, tree.elements, is_as_it_was)) {
        return;
    }
    tree.canvas = canvas;
    tree.is_enabled = is_enabled;
    tree.age = detail::creation_order(*world_, world_->first_component(tree.root));
    tree.needs_layout = true;

    for (Element* element : tree.elements) {
        element->tree = element->tree == &tree ? nullptr : element->tree;
    }
    for (const Makeup& makeup : walked_) {
        Element& element = *makeup.element;
        note_activity(element.entity);
        element.is_edited = element.is_edited || makeup != element;
        static_cast<Makeup&>(element) = makeup;
        element.tree = &tree;
    }
    for (const Element* element : tree.elements) {
        if (element->tree == nullptr) {
            unplaced_.push_back(element->entity);
        }
    }
    tree.elements.resize(walked_.size());
    std::ranges::transform(walked_, tree.elements.begin(), &Makeup::element);
}

void Canvases::walk(EntityRef root)
{
    way_.clear();
    for (EntityRef entity = root; entity;) {
        if (entity == root || world_->get<UICanvas>(entity) == nullptr) {
            Element* nearest = way_.empty() ? nullptr : way_.back().second;
            if (is_element(entity)) {
                nearest = walked_.emplace_back(makeup_of(entity, nearest)).element;
            }
            if (const EntityRef child = world_->first_child(entity)) {
                way_.emplace_back(std::exchange(entity, child), nearest);
                continue;
            }
        }
        for (; !way_.empty() && !world_->next_sibling(entity); way_.pop_back()) {
            entity = way_.back().first;
        }
        entity = way_.empty() ? EntityRef() : world_->next_sibling(entity);
    }
}

Makeup Canvases::makeup_of(EntityRef entity, Element* parent)
{
    const World& world = *world_;
    Makeup makeup{.element = &element_of(entity),
                  .parent = parent,
                  .transform = world.get<RectTransform>(entity),
                  .layout = enabled_on<UILayout>(world, entity),
                  .image = enabled_on<UIImage>(world, entity),
                  .text = enabled_on<UIText>(world, entity),
                  .is_active = world.is_active(entity)};
    makeup.is_enabled =
        makeup.is_active || (world.is_enabled(entity) && parent != nullptr && !world.is_active(parent->entity));
    const auto offer = [&]<class T>(T*& place) {
        place = makeup.control == nullptr ? enabled_on<T>(world, entity) : nullptr;
        makeup.control = place != nullptr ? &place->fields() : makeup.control;
    };
    offer(makeup.button);
    offer(makeup.slider);
    offer(makeup.toggle);
    offer(makeup.field);
    return makeup;
}

void Canvases::find_assets(Element& element)
{
    if (!std::exchange(element.is_edited, false)) {
        return;
    }
    Diagnostics diagnostics;
    const std::string_view texture = element.image != nullptr ? texture_of(element.image->fields()) : "";
    element.picture = texture.empty() ? nullptr : assets.picture(texture, {}, diagnostics);
    element.text_font = element.text != nullptr ? assets.font(element.text->fields().font, {}, diagnostics) : nullptr;
    element.control_font = element.control != nullptr ? assets.font(element.control->font, {}, diagnostics) : nullptr;
    world_->report(diagnostics);
}

Element* Canvases::at(Vec2 pixel)
{
    if (!last_hit_ || last_hit_->pixel != pixel) {
        Element* found = nullptr;
        for (const std::unique_ptr<Tree>& tree : std::views::reverse(trees_)) {
            found = found != nullptr ? found : element_under(*tree, pixel);
        }
        last_hit_ = {pixel, found};
    }
    return last_hit_->element;
}

std::span<const UIDrawList> Canvases::draw_lists(const Attention& attention)
{
    if (attention != painted_) {
        for (const Attention* each : {&attention, &std::as_const(painted_)}) {
            for (const EntityRef entity : {each->hovered, each->focused, each->pressed}) {
                if (const Element* element = find(entity)) {
                    element->tree->needs_painting = true;
                }
            }
        }
        painted_ = attention;
    }
    draw_lists_.clear();
    for (const std::unique_ptr<Tree>& tree : trees_) {
        if (!tree->is_shown()) {
            continue;
        }
        if (std::exchange(tree->needs_painting, false)) {
            paint(*tree, attention, assets, lines_);
            tree->revision = ++paintings;
        }
        draw_lists_.push_back({tree->root, tree->settings().order, tree->revision, tree->quads});
    }
    return draw_lists_;
}

} // namespace ui
} // namespace creator
