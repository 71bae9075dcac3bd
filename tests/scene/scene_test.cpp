#include "core/scene/scene.hpp"

#include <deque>
#include <map>
#include <random>
#include <set>
#include <thread>

#include "tests/support/catch.hpp"

namespace scanfill {
namespace {

Node node_at(std::string id, double x) {
    Node node{.kind = NodeKind::group, .id = std::move(id)};
    node.settings.set(attr::x, x);
    return node;
}

// A scene beside a plain map that goes through the same changes.
struct ModelledScene {
    struct Record {
        std::string id;
        double x = 0;
        Slot parent = root_slot;
        int arrival = 0;
        int version = 0;  // stands for the node pointer
    };

    Scene scene;
    std::map<Slot, Record> records;

    ModelledScene fork() { return {scene.fork(), records}; }

    std::optional<Slot> slot_of(const std::string& id) const {
        const auto found = std::ranges::find(records, id, [](const auto& item) { return item.second.id; });
        return found == records.end() ? std::nullopt : std::optional(found->first);
    }

    std::vector<Slot> children(Slot parent) const {
        std::vector<Slot> slots;
        for (const auto& [slot, record] : records) {
            if (record.parent == parent) {
                slots.push_back(slot);
            }
        }
        std::ranges::sort(slots, {}, [this](Slot slot) { return records.at(slot).arrival; });
        return slots;
    }

    void forget_children(Slot parent) {
        for (const Slot child : children(parent)) {
            forget_children(child);
            records.erase(child);
        }
    }

    void change_at_random(std::mt19937& random, int step) {
        const std::string id = "n" + std::to_string(random() % 300);
        const double x = random() % 3;
        const std::optional<Slot> slot = slot_of(id);
        REQUIRE(scene.find(id) == slot);
        const auto choice = random() % 1000;
        if (choice == 0) {
            scene.clear(root_slot);
            records.clear();
        } else if (!slot || choice < 200) {
            const Slot parent = slot.value_or(root_slot);
            const Record record{slot ? "" : id, x, parent, step, step};
            REQUIRE(records.emplace(scene.add(node_at(record.id, x), parent), record).second);
        } else if (choice < 400) {
            scene.remove(*slot);
            forget_children(*slot);
            records.erase(*slot);
        } else if (choice < 450) {
            scene.clear(*slot);
            forget_children(*slot);
        } else {
            choice % 2 == 0 ? scene.replace(*slot, node_at(id, x)) : scene.update(*slot, node_at(id, x).settings);
            Record& record = records.at(*slot);
            record.version = std::exchange(record.x, x) == x ? record.version : step;
        }
    }

    void check_children(Slot parent) const {
        Slot previous = no_slot;
        for (const Slot child : children(parent)) {
            const SceneEntry& entry = scene.entry(child);
            REQUIRE(child < scene.slot_count());
            REQUIRE(child ==
                    (previous == no_slot ? scene.entry(parent).first_child : scene.entry(previous).next_sibling));
            REQUIRE(entry.previous_sibling == previous);
            REQUIRE(entry.parent == parent);
            REQUIRE(entry.arrival > scene.entry(previous).arrival);
            REQUIRE(*entry.node == node_at(records.at(child).id, records.at(child).x));
            check_children(child);
            previous = child;
        }
        REQUIRE(scene.entry(parent).last_child == previous);
        REQUIRE(scene.entry(previous).next_sibling == no_slot);
    }

    std::vector<Slot> differences(const ModelledScene& other) const {
        std::set<Slot> slots;
        for (const auto& [ours, theirs] : {std::pair(&records, &other.records), std::pair(&other.records, &records)}) {
            for (const auto& [slot, record] : *ours) {
                if (!theirs->contains(slot) || theirs->at(slot).version != record.version) {
                    slots.insert(slot);
                }
            }
        }
        return {slots.begin(), slots.end()};
    }
};

}  // namespace

TEST_CASE("a node reads as what it was given, or else as the default") {
    const Node node = node_at("a", 5);
    CHECK(node.has(attr::x));
    CHECK(node.get(attr::x) == 5);
    CHECK_FALSE(node.has(attr::fill));
    CHECK(node.get(attr::fill) == Paint(Color{255, 255, 255}));
    CHECK(node.get(attr::rule) == FillRule::nonzero);
    CHECK(node.get(attr::visible));
    CHECK(node.get(attr::points)->outline()->points.empty());
}

TEST_CASE("scenes and their forks behave like copies of a map") {
    std::mt19937 random(GENERATE(1U, 2U, 3U));
    std::deque<ModelledScene> versions(1);
    for (int step = 1; step <= 4000; ++step) {
        ModelledScene& version = versions[random() % 4 == 0 ? random() % versions.size() : 0];
        version.change_at_random(random, step);
        if (step % 100 != 0) {
            continue;
        }
        for (const ModelledScene& other : versions) {
            other.check_children(root_slot);
            REQUIRE(other.scene.node_count() == other.records.size());
            REQUIRE(version.scene.changed_slots(other.scene) == version.differences(other));
        }
        versions.push_back(version.fork());
        if (versions.size() > 4) {
            versions.erase(versions.begin() + 1);
        }
    }
}

TEST_CASE("a large scene is compared with one of any size") {
    constexpr Slot count = 100'000;
    Scene scene;
    const Scene empty = scene.fork();
    for (Slot number = 1; number <= count; ++number) {
        scene.add(node_at(std::to_string(number), 0));
    }
    CHECK(scene.changed_slots(empty).size() == count);
    CHECK(empty.changed_slots(scene).size() == count);
    CHECK(scene.changed_slots(Scene()).size() == count + 1);

    const Scene full = scene.fork();
    scene.remove(*scene.find("77777"));
    CHECK(scene.add(node_at("77777", 0)) == 77777);
    CHECK(scene.changed_slots(full) == std::vector<Slot>{77777});
    CHECK(scene.entry(77777).arrival > scene.entry(count).arrival);

    scene.clear(root_slot);
    CHECK(scene.changed_slots(full).size() == count);
    CHECK(full.find("100000") == count);
}

TEST_CASE("a fork stays the same on another thread while its origin changes") {
    Scene scene;
    for (int count = 0; count < 2000; ++count) {
        scene.add(node_at("", 1));
    }
    double sum = 0;
    std::thread reader([&sum, snapshot = scene.fork()] {
        for (Slot slot = 1; slot < snapshot.slot_count(); ++slot) {
            sum += snapshot.entry(slot).node->get(attr::x);
        }
    });
    for (Slot slot = scene.slot_count() - 1; slot > 0; --slot) {
        scene.replace(slot, node_at("", 2));
    }
    reader.join();
    CHECK(sum == 2000);
}

}  // namespace scanfill
