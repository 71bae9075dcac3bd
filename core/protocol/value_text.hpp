#pragma once

#include <string>

#include "core/scene/attribute.hpp"

// Writes values so that they read back exactly. A null `given` stands for the attribute's fallback.
namespace scanfill {

// In its natural JSON type.
void append_json(std::string& json, const Attribute& attribute, const Value* given);

// Always a list of rings, even of one.
void append_json_rings(std::string& json, const Outline& outline);

// As one word of a line, in quotes if it needs them. It may stand alone or after `name=`.
void append_word(std::string& line, const Attribute& attribute, const Value* given);
void append_word(std::string& line, std::string_view text);

}  // namespace scanfill
