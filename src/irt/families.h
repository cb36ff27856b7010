#pragma once

#include <memory>

#include "irt/item_model.h"

namespace difkit {

// With two categories, either of these is the 2PL.
std::shared_ptr<const ItemModel> graded_model(Index categories);
std::shared_ptr<const ItemModel> partial_credit_model(Index categories);

// The 3PL.
std::shared_ptr<const ItemModel> guessing_model();

}  // namespace difkit
