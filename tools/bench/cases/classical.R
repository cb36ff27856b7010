draw_two_groups <- function(people, items, categories = 2) {
  draw_answers(round(people * c(0.42, 0.58)), items, categories, shift = 0.3, impact = 0.4)
}

# difR's ordinal regression works only with VGAM attached.
attach_vgam <- function(data) {
  attachNamespace("VGAM")
  data
}

classical_case <- function(method, peer, purify = FALSE, categories = 2) {
  force(method)
  force(purify)
  bench_case(
    paste0("dif_classical ", method, if (purify) " purified", if (categories > 2) " ordinal"),
    sizes = list(
      small = list(500, 10, categories), usual = list(8593, 10, categories),
      large = list(200000, 30, categories)
    ),
    data = draw_two_groups,
    run = function(data) dif_classical(data, "group", method, purify),
    peer = r_peer("difR", peer, prepare = attach_vgam, sizes = c("small", "usual")),
    target = c(usual = 20)
  )
}

classical_case("mh", function(data) difR::difMH(data, "group", "focal"))
classical_case("mh", function(data) difR::difMH(data, "group", "focal", purify = TRUE), TRUE)
classical_case("logistic", function(data) difR::difLogistic(data, "group", "focal"))
classical_case("logistic", function(data) difR::difPolyLogistic(data, "group", "focal"), FALSE, 5)
classical_case("lord", function(data) difR::difLord(data, "group", "focal", "2PL"))
classical_case("raju", function(data) difR::difRaju(data, "group", "focal", "2PL"))
