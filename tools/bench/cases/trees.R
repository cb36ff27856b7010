# People like those of ados_sim: a resample in which a third of the cells are swapped with those of
# someone with the same diagnosis. There are 44 items and five other predictors, all as numbers.
draw_ados <- function(people, with_rule = FALSE) {
  pooled <- pool_ados_modules(score_ados(ados_sim, algorithm = "wolff2022"))
  features <- c(names(pooled)[1:44], "module", "age", "sex", "iq_level", "intellectual_disability")
  data <- pooled[sample(1084, people, TRUE), c(features, "asd", if (with_rule) "positive")]
  for (rows in split(seq_len(people), data$asd)) {
    data[rows, 1:49] <- lapply(data[rows, 1:49], function(x) {
      swapped <- which(stats::runif(length(x)) < 1 / 3)
      replace(x, swapped, x[sample(swapped)])
    })
  }
  stats::setNames(list2DF(lapply(data, as.numeric)), c(paste0("item", 1:44), names(data)[-(1:44)]))
}

draw_records <- function(people, records = ados_sim) {
  list2DF(lapply(records, `[`, sample(1084, people, TRUE)))
}

draw_measures <- function(people) {
  x <- matrix(stats::rnorm(people * 20), people, dimnames = list(NULL, paste0("item", 1:20)))
  data.frame(x, asd = as.numeric(x[, 1] + x[, 2] * x[, 3] + stats::rnorm(people) > 0))
}

ranger_forest <- function(data, ...) {
  ranger::ranger(x = data[names(data) != "asd"], y = factor(data$asd), num.threads = 1, ...)
}

sklearn_data <- "
import numpy as np
from sklearn.ensemble import RandomForestClassifier as Forest
from sklearn.model_selection import GridSearchCV, StratifiedKFold
from sklearn.model_selection import cross_val_predict, train_test_split
from sklearn.tree import DecisionTreeClassifier as Tree
from sklearn.utils import resample
y = data['asd']
x = np.column_stack([data[name] for name in data if name not in ('asd', 'positive')])
"

sizes <- list(small = 150, usual = 1084, large = 100000)
quick <- c("small", "usual")

bench_case(
  "fit_tree", sizes, draw_ados, function(data) fit_tree(data, "asd"),
  python_peer("scikit-learn", "Tree().fit(x, y)", sklearn_data)
)

bench_case(
  "fit_forest", sizes, draw_ados, function(data) fit_forest(data, "asd"),
  r_peer("ranger", ranger_forest, sizes = quick), target = c(usual = 4)
)

bench_case(
  "fit_forest 50 trees", sizes["large"], draw_ados, function(data) fit_forest(data, "asd", 50),
  r_peer("ranger", function(data) ranger_forest(data, num.trees = 50))
)

bench_case(
  "fit_forest continuous", list(small = 150, usual = 1084, large = 50000), draw_measures,
  function(data) fit_forest(data, "asd", 100),
  r_peer("ranger", function(data) ranger_forest(data, num.trees = 100))
)

bench_case(
  "predict forest", sizes, draw_ados,
  prepare = function(data) list(fit_forest(utils::head(data, 1084), "asd"), data),
  run = function(input) predict(input[[1]], input[[2]], type = "prob"),
  peer = r_peer("ranger", function(input) predict(input[[1]], input[[2]], num.threads = 1),
                function(data) list(ranger_forest(utils::head(data, 1084)), data))
)

# ranger permutes only while it grows, so both sides grow the forest too.
bench_case(
  "feature_importance", list(small = 150, usual = 1084, large = 20000), draw_ados,
  function(data) feature_importance(fit_forest(data, "asd")),
  r_peer("ranger", function(data) ranger_forest(data, importance = "permutation"), sizes = quick)
)

# The bootstrap's cost follows the size of forest that tuning happens to pick. Both sides are held
# to the largest, which saves scikit-learn its other sizes and saves difkit nothing.
bench_case(
  "compare_classifiers wolff2022", list(small = 150, usual = 1084, large = 10000),
  function(people) draw_ados(people, with_rule = TRUE),
  function(data) {
    compare_classifiers(data, "asd", "positive", "wolff2022", grid = list(trees = 256))
  },
  python_peer("scikit-learn", sizes = "usual", prepare = sklearn_data, run = "
train, test = train_test_split(np.arange(len(y)), test_size=0.2, stratify=data['iq_level'])
def search(model, grid):
    return GridSearchCV(model, grid, cv=StratifiedKFold(4, shuffle=True)).fit(x[train], y[train])
tree = search(Tree(), dict(
    max_depth=[2, 3, 4, 5, 7, 10, 15], ccp_alpha=[0, 0.1, 0.5, 1, 5, 10],
    criterion=['gini', 'entropy'],
    min_samples_split=[2, 3, 4, 5, 10], min_samples_leaf=[1, 2, 4, 8, 16]))
forest = search(Forest(256, **tree.best_params_), dict(max_samples=[0.3, 0.5, 0.7, 0.8, None]))
for model in (tree.best_estimator_, forest.best_estimator_):
    model.score(x[test], y[test])
    cross_val_predict(model, x, y, cv=StratifiedKFold(5, shuffle=True))
    model.fit(x, y)
for _ in range(200):
    drawn = resample(np.arange(len(y)), n_samples=900, stratify=y)
    rest = np.setdiff1d(np.arange(len(y)), drawn)
    forest.best_estimator_.fit(x[drawn], y[drawn]).score(x[rest], y[rest])
"),
  target = c(usual = 40)
)

bench_case(
  "compare_classifiers nested, ten repeats", list(small = 150, usual = 1084, large = 10000),
  function(people) draw_ados(people, with_rule = TRUE),
  function(data) compare_classifiers(data, "asd", "positive", repeats = 10)
)

# What a user would write without difkit: a table, an interval and an exact test for each rate,
# and a test across the cohorts.
audit_by_hand <- function(data) {
  lapply(data[c("sex", "iq_level", "module")], function(cohort) {
    lapply(0:1, function(class) {
      counts <- table(cohort[data$asd == class], factor(data$positive[data$asd == class], 0:1))
      overall <- suppressWarnings(stats::chisq.test(counts))
      if (any(overall$expected < 5)) stats::fisher.test(counts, simulate.p.value = TRUE, B = 1e4)
      lapply(which(rowSums(counts) > 0), function(k) {
        list(suppressWarnings(stats::prop.test(counts[k, , drop = FALSE])),
             if (k > 1) stats::fisher.test(counts[c(1, k), ]))
      })
    })
  })
}

bench_case(
  "audit_errors", list(small = 150, usual = 1084, large = 1e6),
  function(people) {
    scored <- score_ados(ados_sim, algorithm = "wolff2022")
    draw_records(people, scored[c("asd", "positive", "sex", "iq_level", "module")])
  },
  function(data) audit_errors(data, "asd", "positive", c("sex", "iq_level", "module")),
  r_peer("stats", audit_by_hand), answers = "^(sex|iq_level)$"
)

bench_case("score_ados", sizes, draw_records, function(data) score_ados(data, edition = 1),
           answers = "^[A-E][0-9]")
bench_case("pool_ados_modules", sizes, draw_records, pool_ados_modules, answers = "^[A-E][0-9]")
bench_case("iq_level", sizes, draw_records, function(data) iq_level(data$iq), answers = "^iq$")
