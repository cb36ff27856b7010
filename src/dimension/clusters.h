#pragma once

#include "dimension/bifactor.h"

namespace difkit::dimension {

// The sets of items that correlate more than one trait explains, beyond chance and by enough to
// matter. Each is in ascending order, and they are in the order of their first items.
ItemSets find_clusters(const Observed& observed, Executor& executor);

}  // namespace difkit::dimension
