#pragma once

#include "import/fbx/records.hpp"

namespace creator::importing::fbx {

/// The Properties70 of a record.
class Properties {
public:
    Properties(const Record& owner, MemoryBudget& budget);

    [[nodiscard]] Vec3 vector(std::string_view name, float absent = 0) const;
    [[nodiscard]] double number(std::string_view name, double absent) const;
    [[nodiscard]] std::int64_t integer(std::string_view name, std::int64_t absent = 0) const;

private:
    std::map<std::string_view, Fields> values_;
};

/// An FBX file's objects and how they are connected. It points into the file's bytes.
class Document {
public:
    struct Object {
        std::int64_t id = 0;
        /// Without its class.
        std::string_view name;
        const Record* record = nullptr;
        /// The objects connected to this one in the file's order, each with the property that it feeds, if any.
        std::vector<std::pair<const Object*, std::string_view>> inputs;

        /// Those of one kind that feed no property.
        [[nodiscard]] std::vector<const Object*> members(std::string_view kind) const;
    };

    struct Node {
        const Object* object;
        std::int32_t parent;
    };

    /// Throws a `Refusal` if the syntax is broken, or the nodes are no tree.
    explicit Document(std::string_view bytes);
    Document(const Document&) = delete;
    Document& operator=(const Document&) = delete;

    Record root;
    std::map<std::int64_t, Object> objects;
    /// In the file's order.
    std::vector<const Object*> stacks;
    /// Depth first, from a root that stands for the file.
    std::vector<Node> nodes;
    mutable MemoryBudget budget;

private:
    void list_nodes();
};

} // namespace creator::importing::fbx
